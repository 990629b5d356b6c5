// The records other than samples, in the text of perf script.
#include <inttypes.h>
#include <sys/mman.h>

#include "base/cursor.h"
#include "export/script/printer.h"

#define TYPE(name) (UINT64_C(1) << PERF_RECORD_##name)

uint64_t rs_script_record_types(uint64_t flags)
{
	static const struct {
		uint64_t flag, types;
	} shown[] = {
		{ RS_SCRIPT_TASKS, TYPE(COMM) | TYPE(FORK) | TYPE(EXIT) },
		{ RS_SCRIPT_MMAPS, TYPE(MMAP) | TYPE(MMAP2) },
		{ RS_SCRIPT_SWITCHES, TYPE(SWITCH) | TYPE(SWITCH_CPU_WIDE) },
		{ RS_SCRIPT_NAMESPACES, TYPE(NAMESPACES) },
		{ RS_SCRIPT_CGROUPS, TYPE(CGROUP) },
		{ RS_SCRIPT_LOSSES, TYPE(LOST) },
		{ RS_SCRIPT_BPF, TYPE(KSYMBOL) | TYPE(BPF_EVENT) },
		{ RS_SCRIPT_TEXT_POKES, TYPE(KSYMBOL) | TYPE(TEXT_POKE) },
	};
	uint64_t types = 0;
	for (size_t i = 0; i < RS_COUNT_OF(shown); i++)
		types |= flags & shown[i].flag ? shown[i].types : 0;
	return types;
}

static void describe_mapping(struct rs_buf *text, const struct rs_record *record)
{
	const struct rs_mmap_record *map = &record->mmap;
	rs_buf_printf(text, " %d/%d: [%#" PRIx64 "(%#" PRIx64 ") @ %#" PRIx64, map->pid, map->tid,
		      map->start, map->length, map->pgoff);
	if (map->build_id_size) {
		rs_buf_text(text, " <");
		for (uint32_t i = 0; i < map->build_id_size; i++)
			rs_buf_hex(text, map->build_id[i], 2, '0');
		rs_buf_char(text, '>');
	} else if (record->type == PERF_RECORD_MMAP2) {
		rs_buf_printf(text, " %02x:%02x %" PRIu64 " %" PRIu64, map->major, map->minor,
			      map->inode, map->inode_generation);
	}
	if (record->type == PERF_RECORD_MMAP)
		rs_buf_text(text, map->prot & PROT_EXEC ? "]: x " : "]: r ");
	else
		rs_buf_printf(text, "]: %c%c%c%c ", map->prot & PROT_READ ? 'r' : '-',
			      map->prot & PROT_WRITE ? 'w' : '-', map->prot & PROT_EXEC ? 'x' : '-',
			      map->flags & MAP_SHARED ? 's' : 'p');
	rs_buf_escaped(text, RS_SYNTAX_PLAIN, map->path);
}

static void describe_switch(struct rs_buf *text, const struct rs_record *record)
{
	bool out = record->misc & PERF_RECORD_MISC_SWITCH_OUT;
	const char *leaving =
		record->misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT ? "OUT preempt" : "OUT";
	rs_buf_printf(text, " %-11s", out ? leaving : "IN");
	if (record->type == PERF_RECORD_SWITCH_CPU_WIDE)
		rs_buf_printf(text, "  %s pid/tid: %5d/%-5d", out ? "next" : "prev",
			      record->context_switch.other_pid, record->context_switch.other_tid);
}

static void describe_namespaces(struct rs_buf *text, const struct rs_namespaces_record *spaces)
{
	static const char *const names[] = { "net", "uts", "ipc", "pid", "user", "mnt", "cgroup" };
	rs_buf_printf(text, " %d/%d - nr_namespaces: %" PRIu64 "\n\t\t[", spaces->pid, spaces->tid,
		      spaces->count);
	for (size_t i = 0; i < spaces->count; i++)
		rs_buf_printf(text, "%s%s%zu/%s: %llu/%#llx", i ? ", " : "",
			      i && i % 4 == 0 ? "\n\t\t " : "", i,
			      i < RS_COUNT_OF(names) ? names[i] : "UNKNOWN", spaces->links[i].dev,
			      spaces->links[i].ino);
	rs_buf_char(text, ']');
}

// These two are of no use to any other reader, so they have no decoder.
static void describe_kernel_change(struct rs_buf *text, const struct perf_event_header *header)
{
	struct rs_cursor body = rs_cursor_over(header, header->size);
	rs_cursor_take(&body, sizeof(*header));
	uint64_t address = header->type == PERF_RECORD_TEXT_POKE ? rs_cursor_u64(&body) : 0;
	unsigned first = rs_cursor_u16(&body);
	unsigned second = rs_cursor_u16(&body);
	if (header->type == PERF_RECORD_TEXT_POKE)
		rs_buf_printf(text, " %" PRIx64 " old len %u new len %u", address, first, second);
	else
		rs_buf_printf(text, " type %u, flags %u, id %u", first, second,
			      rs_cursor_u32(&body));
}

static void describe(struct rs_buf *text, const struct perf_event_header *header,
		     const struct rs_record *record)
{
	rs_buf_text(text, "PERF_RECORD_");
	rs_buf_text(text, rs_record_name(record->type));
	switch (record->type) {
	case PERF_RECORD_MMAP:
	case PERF_RECORD_MMAP2:
		describe_mapping(text, record);
		break;
	case PERF_RECORD_COMM:
		rs_buf_text(text, record->misc & PERF_RECORD_MISC_COMM_EXEC ? " exec: " : ": ");
		rs_buf_escaped(text, RS_SYNTAX_PLAIN, record->comm.name);
		rs_buf_printf(text, ":%d/%d", record->comm.pid, record->comm.tid);
		break;
	case PERF_RECORD_FORK:
	case PERF_RECORD_EXIT:
		rs_buf_printf(text, "(%d:%d):(%d:%d)", record->task.pid, record->task.tid,
			      record->task.ppid, record->task.ptid);
		break;
	case PERF_RECORD_SWITCH:
	case PERF_RECORD_SWITCH_CPU_WIDE:
		describe_switch(text, record);
		break;
	case PERF_RECORD_NAMESPACES:
		describe_namespaces(text, &record->namespaces);
		break;
	case PERF_RECORD_CGROUP:
		rs_buf_printf(text, " cgroup: %" PRIu64 " ", record->cgroup.id);
		rs_buf_escaped(text, RS_SYNTAX_PLAIN, record->cgroup.path);
		break;
	case PERF_RECORD_LOST:
		rs_buf_printf(text, " lost %" PRIu64, record->lost.count);
		break;
	case PERF_RECORD_KSYMBOL:
		rs_buf_printf(text, " addr %" PRIx64 " len %u type %u flags 0x%x name ",
			      record->ksymbol.start, record->ksymbol.length, record->ksymbol.kind,
			      record->ksymbol.flags);
		rs_buf_escaped(text, RS_SYNTAX_PLAIN, record->ksymbol.name);
		break;
	case PERF_RECORD_BPF_EVENT:
	case PERF_RECORD_TEXT_POKE:
		describe_kernel_change(text, header);
		break;
	default:
		break;
	}
}

// The thread that a record is about, which need not be the one that was running.
static struct rs_sample subject_of(const struct rs_record *record)
{
	const struct rs_trailer *trailer = &record->trailer;
	struct rs_sample subject = {
		.pid = trailer->pid, .tid = trailer->tid, .time = trailer->time, .cpu = trailer->cpu
	};
	if (record->type == PERF_RECORD_MMAP || record->type == PERF_RECORD_MMAP2) {
		subject.pid = record->mmap.pid;
		subject.tid = record->mmap.tid;
	} else if (record->type == PERF_RECORD_COMM) {
		subject.pid = record->comm.pid;
		subject.tid = record->comm.tid;
	} else if (record->type == PERF_RECORD_FORK || record->type == PERF_RECORD_EXIT) {
		subject.pid = record->task.pid;
		subject.tid = record->task.tid;
	} else if (record->type == PERF_RECORD_NAMESPACES) {
		subject.pid = record->namespaces.pid;
		subject.tid = record->namespaces.tid;
	}
	return subject;
}

struct rs_error *rs_script_record(struct rs_worker *worker, const struct perf_event_header *header,
				  const struct rs_record *record)
{
	struct rs_printer *printer = worker->state;
	struct rs_buf *text = &printer->text;
	struct rs_line_start start = { .pid = -1, .tid = -1, .cpu = -1, .type = record->type };
	if (record->type != RS_RECORD_FINISHED_ROUND) {
		const struct rs_filter *filter = worker->input->filter;
		const struct rs_trailer *trailer = &record->trailer;
		struct rs_sample subject = subject_of(record);
		const struct rs_task *task =
			rs_process_view_seek(worker->view, subject.pid, subject.tid, worker->time);
		if (!rs_filter_passes_moment(filter, &subject) ||
		    !rs_filter_passes_ids(filter, &subject) ||
		    !rs_filter_passes_comm(filter, task->comm))
			return nullptr;
		start = (struct rs_line_start){ task->comm,   trailer->pid, trailer->tid,
						trailer->cpu, record->type, record->misc,
						trailer->time };
	}
	if (printer->plan->flags & RS_SCRIPT_JSON) {
		printer->scratch.size = 0;
		describe(&printer->scratch, header, record);
		rs_print_json_start(text, &start);
		rs_buf_text(text, ",\"text\":");
		rs_buf_escaped(text, RS_SYNTAX_JSON, rs_buf_string(&printer->scratch));
		rs_buf_text(text, "}\n");
		return rs_buf_check(&printer->scratch);
	}
	if (start.comm)
		rs_print_start(printer, &start, printer->plan->fields[record->trailer.event]);
	describe(text, header, record);
	rs_buf_char(text, '\n');
	return nullptr;
}
