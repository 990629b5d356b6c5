// A Perfetto trace, in the packets that Perfetto's own sampling profiler writes.
#include "base/error.h"
#include "export/formats.h"
#include "export/perfetto.pb-c.h"
#include "export/protobuf.h"
#include "export/writing.h"
#include "profile/sums/stacks.h"

enum { STATE_CLEARED = 1, NEEDS_STATE = 2 };
enum { MODE_KERNEL = 1, MODE_USER = 2 };
enum { LONGEST_BUILD_ID = 64 };

struct writer {
	const struct rs_profile *profile;
	struct rs_buf packed, name;
	bool *stack_sent;
	RS_VEC(uint64_t) chain;
	rs_path path;
	uint64_t counter;
};

static void free_writer(struct writer *writer)
{
	rs_buf_free(&writer->packed);
	rs_buf_free(&writer->name);
	free(writer->stack_sent);
	rs_vec_free(&writer->chain);
	rs_vec_free(&writer->path);
}

static void emit(struct writer *writer, RsPerfetto__TracePacket *packet, uint32_t flags)
{
	packet->trusted_packet_sequence_id = 1;
	packet->sequence_flags = flags;
	RsPerfetto__Trace piece = RS_PERFETTO__TRACE__INIT;
	RS_ONLY(piece, packet, packet);
	rs_buf_protobuf(&writer->packed, &piece.base);
}

static void emit_interned(struct writer *writer, RsPerfetto__InternedData *data)
{
	RsPerfetto__TracePacket packet = RS_PERFETTO__TRACE_PACKET__INIT;
	packet.interned_data = data;
	emit(writer, &packet, NEEDS_STATE);
}

// Lasts until the next call.
static char *escaped(struct writer *writer, const char *text)
{
	writer->name.size = 0;
	rs_buf_escaped(&writer->name, RS_SYNTAX_PLAIN, text);
	return (char *)rs_buf_string(&writer->name);
}

static RsPerfetto__InternedString interned(uint32_t index, void *bytes, size_t size)
{
	RsPerfetto__InternedString string = RS_PERFETTO__INTERNED_STRING__INIT;
	string.iid = index + 1;
	string.str = (ProtobufCBinaryData){ size, bytes };
	return string;
}

static void emit_event(struct writer *writer, const char *name)
{
	RsPerfetto__Timebase timebase = RS_PERFETTO__TIMEBASE__INIT;
	timebase.name = escaped(writer, name);
	RsPerfetto__PerfSampleDefaults sample = RS_PERFETTO__PERF_SAMPLE_DEFAULTS__INIT;
	sample.timebase = &timebase;
	RsPerfetto__TracePacketDefaults defaults = RS_PERFETTO__TRACE_PACKET_DEFAULTS__INIT;
	defaults.perf_sample_defaults = &sample;
	RsPerfetto__TracePacket packet = RS_PERFETTO__TRACE_PACKET__INIT;
	packet.trace_packet_defaults = &defaults;
	emit(writer, &packet, STATE_CLEARED);
}

static void emit_thread(struct writer *writer, const struct rs_profile_thread *thread,
			uint64_t time_ns)
{
	RsPerfetto__Thread task = RS_PERFETTO__THREAD__INIT;
	task.tid = thread->tid;
	task.tgid = thread->pid;
	task.name = escaped(writer, thread->comm);
	RsPerfetto__Process process = RS_PERFETTO__PROCESS__INIT;
	process.pid = thread->pid;
	RS_ONLY(process, cmdline, task.name);

	RsPerfetto__ProcessTree tree = RS_PERFETTO__PROCESS_TREE__INIT;
	RS_ONLY(tree, threads, &task);
	RS_ONLY(tree, processes, &process);
	tree.n_processes = thread->tid == thread->pid;
	RsPerfetto__TracePacket packet = RS_PERFETTO__TRACE_PACKET__INIT;
	packet.has_timestamp = true;
	packet.timestamp = time_ns;
	packet.process_tree = &tree;
	emit(writer, &packet, 0);
}

static void emit_binary(struct writer *writer, uint32_t index)
{
	const struct rs_profile_binary *binary = &writer->profile->binaries[index];
	uint8_t id[LONGEST_BUILD_ID];
	size_t id_size = RS_MIN(strlen(binary->build_id) / 2, sizeof(id));
	for (size_t i = 0; i < id_size; i++)
		id[i] = (uint8_t)strtoul(
			(char[]){ binary->build_id[2 * i], binary->build_id[2 * i + 1], 0 },
			nullptr, 16);
	// Readers put a slash before each part of a path.
	char *text = escaped(writer, binary->path[0] == '/' ? binary->path + 1 : binary->name);
	RsPerfetto__InternedString path = interned(index, text, strlen(text));
	RsPerfetto__InternedString build_id = interned(index, id, id_size);
	RsPerfetto__Mapping mapping = RS_PERFETTO__MAPPING__INIT;
	mapping.iid = mapping.build_id = index + 1;
	RS_ONLY(mapping, path_string_ids, mapping.iid);

	RsPerfetto__InternedData data = RS_PERFETTO__INTERNED_DATA__INIT;
	RS_ONLY(data, mapping_paths, &path);
	RS_ONLY(data, build_ids, &build_id);
	RS_ONLY(data, mappings, &mapping);
	emit_interned(writer, &data);
}

static void emit_frame(struct writer *writer, uint32_t index)
{
	const struct rs_profile_frame *frame = &writer->profile->frames[index];
	const struct rs_profile_function *function = &writer->profile->functions[frame->function];
	char *text = escaped(writer, function->name);
	RsPerfetto__InternedString name = interned(index, text, strlen(text));
	RsPerfetto__Frame message = RS_PERFETTO__FRAME__INIT;
	message.iid = message.function_name_id = index + 1;
	message.mapping_id = function->binary + 1;
	message.rel_pc = frame->address;

	RsPerfetto__InternedData data = RS_PERFETTO__INTERNED_DATA__INIT;
	RS_ONLY(data, function_names, &name);
	RS_ONLY(data, frames, &message);
	emit_interned(writer, &data);
}

static struct rs_error *emit_stack(struct writer *writer, uint32_t stack)
{
	RS_TRY_ALLOC(rs_path_trace(&writer->path, writer->profile, stack, RS_NONE) &&
		     rs_vec_reserve(&writer->chain, writer->path.count));
	RsPerfetto__Callstack message = RS_PERFETTO__CALLSTACK__INIT;
	message.iid = stack + 1;
	message.frame_ids = writer->chain.items;
	for (size_t i = writer->path.count; i-- > 0;)
		message.frame_ids[message.n_frame_ids++] = writer->path.items[i] + 1;
	RsPerfetto__InternedData data = RS_PERFETTO__INTERNED_DATA__INIT;
	RS_ONLY(data, callstacks, &message);
	emit_interned(writer, &data);
	writer->stack_sent[stack] = true;
	return nullptr;
}

static void emit_timed(struct writer *writer, uint64_t time_ns, RsPerfetto__PerfSample *sample)
{
	RsPerfetto__TracePacket packet = RS_PERFETTO__TRACE_PACKET__INIT;
	packet.has_timestamp = true;
	packet.timestamp = time_ns;
	packet.perf_sample = sample;
	emit(writer, &packet, NEEDS_STATE);
}

static void emit_sample(struct writer *writer, const struct rs_profile_sample *sample)
{
	const struct rs_profile_thread *thread = &writer->profile->threads[sample->thread];
	RsPerfetto__PerfSample message = RS_PERFETTO__PERF_SAMPLE__INIT;
	message.has_pid = message.has_tid = message.has_callstack_iid = true;
	message.has_cpu_mode = message.has_timebase_count = true;
	message.pid = (uint32_t)thread->pid;
	message.tid = (uint32_t)thread->tid;
	message.callstack_iid = sample->stack + 1;
	message.cpu_mode =
		rs_stack_frame(writer->profile, sample->stack)->kernel ? MODE_KERNEL : MODE_USER;
	message.timebase_count = writer->counter += sample->period;
	emit_timed(writer, sample->time_ns, &message);
}

static void emit_loss(struct writer *writer, const struct rs_profile_loss *loss)
{
	RsPerfetto__PerfSample message = RS_PERFETTO__PERF_SAMPLE__INIT;
	message.has_kernel_records_lost = true;
	message.kernel_records_lost = loss->count;
	if (loss->count)
		emit_timed(writer, loss->end_ns, &message);
}

struct rs_error *rs_export_perfetto(const struct rs_export_job *job)
{
	const struct rs_profile *profile = job->profile;
	[[gnu::cleanup(free_writer)]] struct writer writer = { .profile = profile };
	RS_AUTO_FREE bool *thread_sent = calloc(profile->thread_count + 1, sizeof(bool));
	RS_TRY_ALLOC(thread_sent);
	RS_TRY_ALLOC(writer.stack_sent = calloc(profile->stack_count + 1, sizeof(bool)));

	emit_event(&writer, profile->event_count ? profile->events[job->event].name : "");
	for (uint32_t i = 0; i < profile->binary_count; i++)
		emit_binary(&writer, i);
	for (uint32_t i = 0; i < profile->frame_count; i++)
		emit_frame(&writer, i);
	for (size_t i = 0; i < profile->sample_count; i++) {
		const struct rs_profile_sample *sample = &profile->samples[i];
		if (sample->event != job->event)
			continue;
		// Named on first use, so that a thread ends up with the last name that it took.
		if (!thread_sent[sample->thread])
			emit_thread(&writer, &profile->threads[sample->thread], sample->time_ns);
		thread_sent[sample->thread] = true;
		if (!writer.stack_sent[sample->stack])
			RS_TRY(emit_stack(&writer, sample->stack));
		emit_sample(&writer, sample);
		RS_TRY(rs_spill(&writer.packed, job->out));
	}
	for (size_t i = 0; i < profile->loss_count; i++)
		emit_loss(&writer, &profile->losses[i]);
	RS_TRY(rs_buf_check(&writer.name));
	return rs_buf_flush(&writer.packed, job->out);
}
