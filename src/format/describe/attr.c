#include "format/describe/attr.h"

#include <inttypes.h>
#include <string.h>

// Lists of names, lowest bit first.
static const char sample_fields[] =
	"IP TID TIME ADDR READ CALLCHAIN ID CPU PERIOD STREAM_ID RAW BRANCH_STACK REGS_USER "
	"STACK_USER WEIGHT DATA_SRC IDENTIFIER TRANSACTION REGS_INTR PHYS_ADDR AUX CGROUP "
	"DATA_PAGE_SIZE CODE_PAGE_SIZE WEIGHT_STRUCT";
static const char read_fields[] = "TOTAL_TIME_ENABLED TOTAL_TIME_RUNNING ID GROUP LOST";
static const char branch_kinds[] =
	"USER KERNEL HV ANY ANY_CALL ANY_RETURN IND_CALL ABORT_TX IN_TX NO_TX COND CALL_STACK "
	"IND_JUMP CALL NO_FLAGS NO_CYCLES TYPE_SAVE HW_INDEX PRIV_SAVE COUNTERS";
static const char flags[] =
	"disabled inherit pinned exclusive exclude_user exclude_kernel exclude_hv exclude_idle "
	"mmap comm freq inherit_stat enable_on_exec task watermark precise_ip mmap_data "
	"sample_id_all exclude_host exclude_guest exclude_callchain_kernel exclude_callchain_user "
	"mmap2 comm_exec use_clockid context_switch write_backward namespaces ksymbol bpf_event "
	"aux_output cgroup text_poke build_id inherit_thread remove_on_exec sigtrap "
	"defer_callchain defer_output";

// Moves *list past its first name, and returns that name's length.
static int take_name(const char **list)
{
	int length = strcspn(*list, " ");
	*list += length + ((*list)[length] == ' ');
	return length;
}

static void print_bits(FILE *out, const char *label, uint64_t bits, const char *list)
{
	if (bits)
		fprintf(out, ", %s = ", label);
	for (const char *separator = ""; bits && *list; bits >>= 1) {
		const char *name = list;
		int length = take_name(&list);
		if (bits & 1) {
			fprintf(out, "%s%.*s", separator, length, name);
			separator = "|";
		}
	}
}

static void print_flags(FILE *out, uint64_t bits)
{
	for (const char *list = flags; *list;) {
		const char *name = list;
		int length = take_name(&list);
		unsigned width = strncmp(name, "precise_ip", length) == 0 ? 2 : 1;
		unsigned value = bits & ((1u << width) - 1);
		if (value)
			fprintf(out, ", %.*s = %u", length, name, value);
		bits >>= width;
	}
}

static void print_decimal(FILE *out, const char *label, uint64_t value)
{
	if (value)
		fprintf(out, ", %s = %" PRIu64, label, value);
}

static void print_hex(FILE *out, const char *label, uint64_t value)
{
	if (value)
		fprintf(out, ", %s = %#" PRIx64, label, value);
}

void rs_describe_attr(const union rs_any_attr *any, FILE *out)
{
	const struct perf_event_attr *attr = &any->attr;
	print_decimal(out, "type", attr->type);
	print_decimal(out, "size", attr->size);
	print_hex(out, "config", attr->config);
	print_decimal(out, "{ sample_period, sample_freq }", attr->sample_period);
	print_bits(out, "sample_type", attr->sample_type, sample_fields);
	print_bits(out, "read_format", attr->read_format, read_fields);
	print_flags(out, any->words[RS_ATTR_FLAGS_WORD]);
	print_decimal(out, "{ wakeup_events, wakeup_watermark }", attr->wakeup_events);
	print_decimal(out, "bp_type", attr->bp_type);
	print_hex(out, "{ bp_addr, config1 }", attr->config1);
	print_hex(out, "{ bp_len, config2 }", attr->config2);
	print_bits(out, "branch_sample_type", attr->branch_sample_type, branch_kinds);
	print_hex(out, "sample_regs_user", attr->sample_regs_user);
	print_decimal(out, "sample_stack_user", attr->sample_stack_user);
	print_decimal(out, "clockid", attr->clockid);
	print_hex(out, "sample_regs_intr", attr->sample_regs_intr);
	print_decimal(out, "aux_watermark", attr->aux_watermark);
	print_decimal(out, "sample_max_stack", attr->sample_max_stack);
	print_decimal(out, "aux_sample_size", attr->aux_sample_size);
	print_decimal(out, "sig_data", attr->sig_data);
}
