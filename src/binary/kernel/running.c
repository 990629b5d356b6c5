// What /proc and /sys say of the running kernel and its modules.
#include "base/error.h"
#include "base/file.h"
#include "binary/kernel/kallsyms.h"
#include "binary/kernel/kernel.h"

typedef struct rs_error *visitor(void *context, const struct rs_code_source *source);

struct rs_build_id rs_running_build_id(const char *module)
{
	RS_AUTO_BUF notes = {};
	RS_AUTO(rs_error) *error =
		module ? rs_read_file(&notes, "/sys/module/%.*s/notes/.note.gnu.build-id",
				      (int)strcspn(module + 1, "]"), module + 1)
		       : rs_read_file(&notes, "/sys/kernel/notes");
	struct rs_build_id id = {};
	if (!error)
		rs_notes_build_id(rs_cursor_over(notes.bytes, notes.size), &id);
	return id;
}

struct module {
	char name[64];
	uint64_t start, size;
};

typedef RS_VEC(struct module) modules;

static int compare_starts(const void *a, const void *b)
{
	return RS_COMPARE(((const struct module *)a)->start, ((const struct module *)b)->start);
}

// "ext4 983040 1 - Live 0xffffffffc0a00000"; a kernel without modules has no such file.
static struct rs_error *list_modules(modules *ret)
{
	RS_AUTO_BUF text = {};
	rs_error_free(rs_read_file(&text, "/proc/modules"));
	rs_buf_char(&text, '\0');
	RS_TRY(rs_buf_check(&text));
	for (char *rest = text.bytes, *line; (line = strsep(&rest, "\n"));) {
		const char *address = strstr(line, " 0x");
		if (!address)
			continue;
		int length = (int)strcspn(line, " ");
		struct module module = { .start = strtoull(address, nullptr, 16),
					 .size = strtoull(line + length, nullptr, 10) };
		snprintf(module.name, sizeof(module.name), "[%.*s]", length, line);
		RS_TRY_ALLOC(!module.start || rs_vec_push(ret, module));
	}
	rs_vec_sort(ret, compare_starts);
	return nullptr;
}

uint64_t rs_running_module_start(const char *name)
{
	RS_AUTO_VEC modules loaded = {};
	rs_error_free(list_modules(&loaded));
	RS_VEC_EACH (module, &loaded)
		if (strcmp(module->name, name) == 0)
			return module->start;
	return 0;
}

static struct rs_error *visit_code(visitor *visit, void *context, const char *path, bool is_module,
				   uint64_t start, uint64_t length)
{
	struct rs_build_id id = rs_running_build_id(is_module ? path : nullptr);
	struct rs_code_source source = {
		.size = sizeof(source),
		.path = path,
		.build_id = id.bytes,
		.build_id_size = id.size,
		.start = start,
		.length = length,
		.pgoff = is_module ? 0 : start,
		.pid = -1,
		.space = RS_CODE_KERNEL,
	};
	return visit(context, &source);
}

// Learning where the kernel ends would take the whole list. No kernel's code is larger than this,
// and x86 keeps the last gigabyte for modules and BPF programs.
static uint64_t kernel_length(uint64_t start, const modules *loaded)
{
	uint64_t length = 128 * RS_MIB;
	if (start < -RS_GIB)
		length = RS_MIN(length, -RS_GIB - start);
	RS_VEC_EACH (module, loaded)
		if (module->start > start)
			length = RS_MIN(length, module->start - start);
	return length;
}

struct rs_error *rs_kernel_code_each(visitor *visit, void *context)
{
	RS_AUTO(rs_kallsyms) *list = rs_kallsyms_new(nullptr, nullptr);
	RS_TRY_ALLOC(list);
	// Unlike _text, every architecture lists this, and among the first.
	uint64_t start = rs_kallsyms_address(list, "_stext");
	if (!start)
		return nullptr;
	RS_AUTO_VEC modules loaded = {};
	RS_TRY(list_modules(&loaded));
	RS_TRY(visit_code(visit, context, "[kernel.kallsyms]_stext", false, start,
			  kernel_length(start, &loaded)));
	RS_VEC_EACH (module, &loaded) {
		// The size counts data too, which newer kernels keep elsewhere.
		uint64_t size = module->size;
		if (module + 1 < loaded.items + loaded.count)
			size = RS_MIN(size, module[1].start - module->start);
		RS_TRY(visit_code(visit, context, module->name, true, module->start, size));
	}
	return nullptr;
}
