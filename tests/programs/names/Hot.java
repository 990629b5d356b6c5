// Spends its time in Hot.churn, once that is compiled.
public class Hot {
    static long churn(long value) {
        for (int step = 0; step < 2000; step++) {
            value = value * 31 + (value >>> 7);
        }
        return value;
    }

    public static void main(String[] arguments) {
        long value = 1;
        for (int round = 0; round < 100000; round++) {
            value = churn(value);
        }
        System.out.println(ProcessHandle.current().pid() + " " + value);
    }
}
