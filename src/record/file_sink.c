#include <errno.h>
#include <fcntl.h>
#include <ringside/machine.h>

#include "base/error.h"
#include "base/file.h"
#include "record/aux_trace.h"
#include "record/hits.h"
#include "record/sink.h"

struct file_feed {
	struct rs_feed feed;
	struct rs_writer *writer;
	struct rs_writer_batch *batch;
	struct rs_hits *hits;
};

struct file_sink {
	struct rs_sink sink;
	struct rs_writer *writer;
	int fd; // -1 if the writer opened its own.
	RS_VEC(struct file_feed *) feeds;
};

static struct rs_error *observe(struct rs_feed *feed, const struct rs_sample *sample,
				const struct rs_chain *chain)
{
	return rs_hits_note(((struct file_feed *)feed)->hits, sample, chain);
}

static struct rs_error *add(struct rs_feed *feed, const void *records, size_t size)
{
	return rs_writer_batch_add(((struct file_feed *)feed)->batch, records, size);
}

static struct rs_error *add_sample(struct rs_feed *feed, const struct rs_channel *channel,
				   const struct rs_sample *sample)
{
	return rs_writer_batch_sample(((struct file_feed *)feed)->batch, &channel->stored, sample);
}

static struct rs_error *add_aux(struct rs_feed *feed, const struct rs_aux_data *data)
{
	return rs_writer_append_aux(((struct file_feed *)feed)->writer, data);
}

static struct rs_error *flush(struct rs_feed *feed)
{
	return rs_writer_batch_flush(((struct file_feed *)feed)->batch);
}

static struct rs_error *open_feed(struct rs_sink *sink, struct rs_processes *processes,
				  struct rs_feed **ret)
{
	struct file_sink *file = (struct file_sink *)sink;
	RS_TRY_ALLOC(rs_vec_reserve(&file->feeds, 1));
	struct file_feed *feed = calloc(1, sizeof(*feed));
	RS_TRY_ALLOC(feed);
	file->feeds.items[file->feeds.count++] = feed;
	feed->feed = (struct rs_feed){ observe, add, add_sample, add_aux, flush };
	feed->writer = file->writer;
	RS_TRY(rs_writer_batch_open(file->writer, &feed->batch));
	RS_TRY(rs_hits_new(processes, &feed->hits));
	*ret = &feed->feed;
	return nullptr;
}

struct file_events {
	RS_VEC(struct rs_file_event) events;
	RS_VEC(void *) owned;
};

static void file_events_free(struct file_events *all)
{
	RS_VEC_EACH (memory, &all->owned)
		free(*memory);
	rs_vec_free(&all->owned);
	rs_vec_free(&all->events);
}

static struct rs_error *describe_tracepoint(struct file_events *all, const char *tracepoint,
					    struct rs_file_event *event)
{
	RS_TRY_ALLOC(rs_vec_reserve(&all->owned, 2));
	char *system = strndup(tracepoint, strcspn(tracepoint, "/"));
	RS_TRY_ALLOC(system);
	event->trace_system = all->owned.items[all->owned.count++] = system;
	RS_AUTO_BUF path = {};
	rs_buf_printf(&path, "events/%s/format", tracepoint);
	char *format;
	RS_TRY(rs_tracefs_read(rs_buf_string(&path), &format));
	event->trace_format = all->owned.items[all->owned.count++] = format;
	return nullptr;
}

static void add_ids(struct rs_buf *ids, const struct rs_event *event)
{
	size_t count;
	const struct rs_descriptor *descriptors = rs_event_descriptors(event, &count);
	for (size_t i = 0; i < count; i++)
		rs_buf_u64(ids, descriptors[i].id);
}

static struct rs_error *describe_channel(struct file_events *all, const struct rs_plan *plan,
					 const struct rs_channel *channel)
{
	RS_AUTO_BUF ids = {};
	add_ids(&ids, channel->event);
	if (channel == plan->channels.items)
		for (size_t i = plan->channels.count; i < rs_event_list_count(plan->list); i++)
			add_ids(&ids, rs_event_list_at(plan->list, i));
	RS_TRY(rs_buf_check(&ids));
	RS_TRY_ALLOC(rs_vec_push(&all->owned, ids.bytes));

	size_t group_size = rs_event_group_size(channel->event);
	bool leads = group_size > 1 && rs_event_leader(channel->event) == channel->event;
	struct rs_file_event event = {
		.attr = &channel->stored,
		.name = rs_event_name(channel->event),
		.id_count = ids.size / sizeof(uint64_t),
		.ids = (const uint64_t *)RS_MOVE(ids.bytes),
		.group_size = leads ? (uint32_t)group_size : 0,
	};
	if (rs_event_tracepoint(channel->event))
		RS_TRY(describe_tracepoint(all, rs_event_tracepoint(channel->event), &event));
	RS_TRY_ALLOC(rs_vec_push(&all->events, event));
	return nullptr;
}

static struct rs_error *start(struct rs_sink *sink, const struct rs_plan *plan,
			      const struct rs_ring_set *rings)
{
	struct file_sink *file = (struct file_sink *)sink;
	[[gnu::cleanup(file_events_free)]] struct file_events all = {};
	RS_VEC_EACH (channel, &plan->channels)
		RS_TRY(describe_channel(&all, plan, channel));
	RS_TRY(rs_writer_start(file->writer, all.events.items, all.events.count));
	if (!plan->has_aux)
		return nullptr;
	RS_AUTO_BUF preamble = {};
	RS_TRY(rs_aux_trace_describe(plan, rings, &preamble));
	return rs_writer_append(file->writer, preamble.bytes, preamble.size);
}

static struct rs_error *end_round(struct rs_sink *sink)
{
	return rs_writer_end_round(((struct file_sink *)sink)->writer);
}

static uint64_t size(const struct rs_sink *sink)
{
	return rs_writer_size(((const struct file_sink *)sink)->writer);
}

static struct rs_error *finish(struct rs_sink *sink, const struct rs_file_account *figures,
			       const struct rs_file_snapshot *snapshot,
			       struct rs_recorder_account *account)
{
	struct file_sink *file = (struct file_sink *)sink;
	struct rs_hits *hits = file->feeds.items[0]->hits;
	for (size_t i = 1; i < file->feeds.count; i++)
		RS_TRY(rs_hits_merge(hits, file->feeds.items[i]->hits));

	struct rs_writer_ending ending = { .size = sizeof(ending),
					   .account = figures,
					   .snapshot = snapshot };
	RS_AUTO_FREE void *names = nullptr;
	RS_AUTO_FREE struct rs_file_build_id *build_ids = nullptr;
	RS_TRY(rs_hits_names(hits, &names, &ending.names_size));
	RS_TRY(rs_hits_build_ids(hits, &build_ids, &ending.build_id_count));
	ending.names = names;
	ending.build_ids = build_ids;
	RS_TRY(rs_writer_seal(file->writer, &ending));
	if (!account)
		return nullptr;
	account->file_bytes = rs_writer_size(file->writer);
	rs_hits_count_unnamed(hits, account);
	return nullptr;
}

static void free_sink(struct rs_sink *sink)
{
	struct file_sink *file = (struct file_sink *)sink;
	RS_VEC_EACH (feed, &file->feeds) {
		rs_writer_batch_close((*feed)->batch);
		rs_hits_free((*feed)->hits);
		free(*feed);
	}
	rs_vec_free(&file->feeds);
	rs_writer_close(file->writer);
	rs_drop_fd(&file->fd);
	free(file);
}

static struct rs_error *open_writer(const struct rs_recorder_opts *opts, int fd, const char *name,
				    struct rs_writer **ret)
{
	RS_AUTO_BUF line = {};
	RS_TRY(rs_read_file(&line, "/proc/self/cmdline"));
	const char *text = rs_buf_string(&line);
	RS_AUTO_VEC RS_VEC(const char *) words = {};
	for (size_t at = 0; at < line.size; at += strlen(text + at) + 1)
		RS_TRY_ALLOC(rs_vec_push(&words, text + at));
	RS_TRY_ALLOC(rs_vec_push(&words, nullptr));
	struct rs_writer_opts writer_opts = { .size = sizeof(writer_opts),
					      .command = words.items,
					      .zstd_level = opts->zstd_level };
	return fd < 0 ? rs_writer_open(name, &writer_opts, ret)
		      : rs_writer_open_fd(fd, name, &writer_opts, ret);
}

struct rs_error *rs_file_sink_open_fd(const struct rs_recorder_opts *opts, int fd, const char *name,
				      struct rs_sink **ret)
{
	struct file_sink *file = calloc(1, sizeof(*file));
	RS_TRY_ALLOC(file);
	file->sink = (struct rs_sink){ start, open_feed, end_round, size, finish, free_sink };
	RS_AUTO(rs_sink) *sink = &file->sink;
	file->fd = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, 0);
	if (fd >= 0 && file->fd < 0)
		return rs_error_os(errno, "cannot write to %s", name);
	RS_TRY(open_writer(opts, file->fd, name, &file->writer));
	*ret = RS_MOVE(sink);
	return nullptr;
}

struct rs_error *rs_file_sink_open(const struct rs_recorder_opts *opts, struct rs_sink **ret)
{
	return rs_file_sink_open_fd(opts, -1, opts->output ? opts->output : "perf.data", ret);
}
