// Three methods that call each other. They get compiled while main is still interpreted.
public class Nest {
    static long inner(long value) {
        for (int step = 0; step < 2000; step++) {
            value = value * 31 + (value >>> 7);
        }
        return value;
    }

    static long middle(long value) {
        return inner(value) + 1;
    }

    static long outer(long value) {
        return middle(value) + 1;
    }

    public static void main(String[] arguments) {
        long value = 1;
        for (int round = 0; round < 100000; round++) {
            value = outer(value);
        }
        System.out.println(ProcessHandle.current().pid() + " " + value);
    }
}
