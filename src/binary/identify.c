#include "binary/identify.h"

#include <fnmatch.h>
#include <inttypes.h>

#include "base/error.h"

#define KERNEL_NAME "[kernel.kallsyms]"

static inline bool starts_with(const char *text, const char *prefix)
{
	return text[0] == prefix[0] && text[1] == prefix[1] &&
	       strncmp(text, prefix, strlen(prefix)) == 0;
}

bool rs_is_jitdump(const char *path)
{
	return starts_with(basename(path), "jit-") && !fnmatch("jit-*.dump*", basename(path), 0);
}

static bool is_anonymous(const struct rs_code_source *source)
{
	static const char *const prefixes[] = { "//anon", "/dev/zero", "/anon_hugepage", "/SYSV",
						"[heap]", "[stack",    "[anon" };
	for (size_t i = 0; i < RS_COUNT_OF(prefixes); i++)
		if (starts_with(source->path, prefixes[i]))
			return true;
	// Runtimes that never map code writable and executable at once share it through a memfd.
	return !source->path[0] || (starts_with(source->path, "/memfd:") && !source->build_id_size);
}

static enum rs_binary_kind kind_of(const struct rs_code_source *source)
{
	const char *path = source->path;
	if (source->space == RS_CODE_KSYMBOL)
		return RS_BINARY_KSYMBOL;
	if (source->space == RS_CODE_KERNEL) {
		if (starts_with(path, "[kernel") || starts_with(basename(path), "vmlinux"))
			return RS_BINARY_KERNEL;
		bool module = path[0] == '[' ? !starts_with(path, "[guest") : !!strstr(path, ".ko");
		return module ? RS_BINARY_MODULE : RS_BINARY_OTHER;
	}
	if (strcmp(path, "[vdso]") == 0)
		return RS_BINARY_VDSO;
	if (is_anonymous(source) || rs_is_jitdump(path))
		return RS_BINARY_JIT;
	return path[0] == '/' ? RS_BINARY_FILE : RS_BINARY_OTHER;
}

// Without printf(), which would be a fifth of the cost of a mapping.
static void describe_inode(const struct rs_code_source *source, struct rs_buf *key)
{
	uint64_t numbers[] = { source->major, source->minor, source->inode,
			       source->inode_generation };
	rs_buf_text(key, "inode");
	for (size_t i = 0; i < RS_COUNT_OF(numbers); i++) {
		rs_buf_char(key, i ? ':' : ' ');
		rs_buf_decimal(key, numbers[i], 0, ' ');
	}
}

void rs_identity_key(const struct rs_code_source *source, struct rs_buf *key)
{
	struct rs_build_id id = rs_build_id_of(source->build_id, source->build_id_size);
	enum rs_binary_kind kind = kind_of(source);
	if (kind == RS_BINARY_JIT) {
		rs_buf_printf(key, "jit %" PRId32, source->pid);
		return;
	}
	if (kind == RS_BINARY_VDSO) // A 32-bit process has another one.
		rs_buf_text(key, source->start > UINT32_MAX ? "high" : "low");
	else if (source->space != RS_CODE_USER)
		rs_buf_printf(key, "at %" PRIx64 "+%" PRIx64, source->start, source->length);
	else if (id.size)
		rs_buf_text(key, rs_build_id_text(&id).hex);
	else
		describe_inode(source, key);
	rs_buf_char(key, ' ');
	rs_buf_text(key, source->path);
}

// "/lib/modules/6.1/snd-timer.ko.xz" is "[snd_timer]".
static void put_module_name(const char *path, struct rs_buf *name)
{
	const char *file = basename(path) + (path[0] == '[');
	rs_buf_char(name, '[');
	for (size_t i = 0, length = strcspn(file, ".]"); i < length; i++)
		rs_buf_char(name, file[i] == '-' ? '_' : file[i]);
	rs_buf_char(name, ']');
}

struct rs_error *rs_identify(const struct rs_code_source *source, struct rs_binary *binary)
{
	binary->kind = kind_of(source);
	binary->id = rs_build_id_of(source->build_id, source->build_id_size);
	binary->mapping = *source;
	binary->mapping.path = nullptr;
	binary->mapping.build_id = nullptr;

	RS_AUTO_BUF path = {};
	RS_AUTO_BUF name = {};
	if (binary->kind == RS_BINARY_JIT) {
		rs_buf_printf(&path, "/tmp/perf-%" PRId32 ".map", source->pid);
		rs_buf_printf(&name, "[JIT] tid %" PRId32, source->pid);
	} else {
		rs_buf_text(&path, binary->kind == RS_BINARY_KERNEL ? KERNEL_NAME : source->path);
		if (binary->kind == RS_BINARY_MODULE)
			put_module_name(source->path, &name);
		else
			rs_buf_text(&name, basename(rs_buf_string(&path)));
	}
	if (binary->kind == RS_BINARY_KERNEL) {
		const char *close = strchr(source->path, ']');
		RS_TRY_ALLOC(binary->anchor = strdup(close && close[1] ? close + 1 : "_text"));
	}
	RS_TRY_ALLOC((binary->path = strdup(rs_buf_string(&path))) &&
		     (binary->name = strdup(rs_buf_string(&name))) && !path.failed && !name.failed);
	return nullptr;
}
