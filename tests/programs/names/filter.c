// Spends its time in a BPF program named "slow_filter", by the kernel's own test runs.
#include <linux/bpf.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { LENGTH = 2000 };

int main(void)
{
	static struct bpf_insn code[LENGTH];
	code[0] = (struct bpf_insn){ .code = BPF_ALU64 | BPF_MOV | BPF_K, .imm = 1 };
	for (int i = 1; i < LENGTH - 1; i++)
		code[i] = (struct bpf_insn){ .code = BPF_ALU64 | BPF_DIV | BPF_K, .imm = 3 };
	code[LENGTH - 1].code = BPF_JMP | BPF_EXIT;
	static union bpf_attr load = { .prog_type = BPF_PROG_TYPE_SOCKET_FILTER,
				       .insn_cnt = LENGTH,
				       .prog_name = "slow_filter" };
	load.insns = (uintptr_t)code;
	load.license = (uintptr_t)"MIT";
	static char packet[64];
	static union bpf_attr runs = { .test = { .data_size_in = sizeof(packet), .repeat = 1000 } };
	runs.test.data_in = (uintptr_t)packet;
	runs.test.prog_fd = syscall(SYS_bpf, BPF_PROG_LOAD, &load, sizeof(load));
	for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 2;)
		if (syscall(SYS_bpf, BPF_PROG_TEST_RUN, &runs, sizeof(runs)))
			return 1;
	return 0;
}
