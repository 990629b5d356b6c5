#include "binary/kernel/kernel.h"

#include "base/buf.h"
#include "base/error.h"
#include "binary/kernel/kallsyms.h"
#include "binary/locate.h"

// Each boot puts the kernel and its modules at other addresses, hence the shifts.
struct rs_kernel_names {
	struct rs_kallsyms *list, *cached;
	uint64_t list_shift;
	struct rs_once file_once;
	uint64_t file_shift;
};

void rs_kernel_names_free(struct rs_kernel_names *names)
{
	if (names)
		rs_kallsyms_free(names->cached);
	free(names);
}

static bool is_running(const struct rs_binary *binary, const char *module)
{
	if (binary->registry->live || !binary->id.size)
		return binary->registry->same_boot;
	struct rs_build_id running = rs_running_build_id(module);
	return rs_build_id_equal(&running, &binary->id);
}

static struct rs_error *another_kernel(const struct rs_binary *binary)
{
	if (!binary->id.size && !binary->registry->same_host && !binary->registry->other_host)
		return rs_error_with_remedy(
			rs_error_not_found("the recording does not say which kernel it ran on"),
			"if it was this boot, give --kallsyms /proc/kallsyms");
	return rs_error_with_remedy(rs_error_not_found("it was recorded on another kernel or boot"),
				    "give that boot's /proc/kallsyms with --kallsyms, or the "
				    "kernel's file with --vmlinux");
}

static struct rs_error *choose_for_module(struct rs_binary *binary, struct rs_kernel_names *names)
{
	const struct rs_binaries *binaries = binary->registry;
	if (!binaries->kallsyms_given && !binaries->live) {
		uint64_t start = rs_running_module_start(binary->name);
		if (!start || !is_running(binary, binary->name) ||
		    (!binary->id.size && start != binary->mapping.start))
			return rs_binary_elf(binary) ? nullptr : another_kernel(binary);
		names->list_shift = start - binary->mapping.start;
	}
	names->list = binaries->kallsyms;
	return nullptr;
}

// `exact` is for a list that only this boot's addresses can show to be the right one.
static struct rs_error *adopt(struct rs_binary *binary, struct rs_kernel_names *names,
			      struct rs_kallsyms *list, bool exact)
{
	uint64_t recorded = binary->mapping.pgoff;
	uint64_t listed = rs_kallsyms_address(list, binary->anchor);
	if (!listed && !(binary->registry->kallsyms_given && rs_kallsyms_address(list, "_stext")) &&
	    (recorded || !rs_kallsyms_address(list, "_stext")))
		return rs_error_with_remedy(
			rs_error_not_found("the list of its symbols gives no address for %s",
					   binary->anchor),
			"read /proc/kallsyms as root, or set kernel.kptr_restrict=0 and "
			"kernel.perf_event_paranoid=1");
	names->list_shift = listed && recorded ? listed - recorded : 0;
	if (exact && names->list_shift)
		return another_kernel(binary);
	names->list = list;
	return nullptr;
}

static struct rs_error *open_cached(const struct rs_binary *binary, struct rs_kallsyms **ret)
{
	const struct rs_binaries *binaries = binary->registry;
	if (!binaries->cache || !binary->id.size || !binary->mapping.pgoff)
		return nullptr;
	RS_AUTO_BUF path = {};
	rs_buf_printf(&path, "%s/%s/%s/kallsyms", binaries->cache, binary->path,
		      rs_build_id_text(&binary->id).hex);
	if (access(rs_buf_string(&path), R_OK) == 0)
		RS_TRY_ALLOC(*ret = rs_kallsyms_new(path.bytes, binaries->pool.listener));
	return rs_buf_check(&path);
}

static struct rs_error *choose_for_kernel(struct rs_binary *binary, struct rs_kernel_names *names)
{
	const struct rs_binaries *binaries = binary->registry;
	if (binaries->kallsyms_given)
		return adopt(binary, names, binaries->kallsyms, false);
	if (binaries->vmlinux)
		return nullptr;
	bool running =
		is_running(binary, nullptr) && (binary->mapping.pgoff || binaries->same_boot);
	RS_AUTO(rs_error) *problem =
		running ? adopt(binary, names, binaries->kallsyms, !binary->id.size)
			: another_kernel(binary);
	if (problem && !binaries->live)
		RS_TRY(open_cached(binary, &names->cached));
	if (names->cached) {
		rs_error_free(problem);
		problem = adopt(binary, names, names->cached, false);
	}
	return problem && !rs_binary_elf(binary) ? RS_MOVE(problem) : nullptr;
}

static struct rs_error *choose(struct rs_binary *binary)
{
	RS_TRY_ALLOC(binary->kernel = calloc(1, sizeof(*binary->kernel)));
	return (binary->kind == RS_BINARY_KERNEL ? choose_for_kernel
						 : choose_for_module)(binary, binary->kernel);
}

static struct rs_kernel_names *names_of(struct rs_binary *binary)
{
	if (rs_once_begin(&binary->kernel_once)) {
		rs_binary_complain(binary, choose(binary));
		rs_once_end(&binary->kernel_once);
	}
	return binary->kernel;
}

bool rs_kernel_is_listed(struct rs_binary *binary)
{
	return names_of(binary) && binary->kernel->list;
}

bool rs_kernel_symbol(struct rs_binary *binary, uint64_t address, struct rs_symbol *ret)
{
	const struct rs_binaries *binaries = binary->registry;
	uint64_t shift = binary->kernel->list_shift;
	struct rs_symbol symbol;
	const char *module;
	if (!rs_kallsyms_at(binary->kernel->list, address + shift, &symbol, &module))
		return false;
	if (binary->kind == RS_BINARY_MODULE) {
		if (!module || strcmp(module, binary->name) != 0)
			return false;
	} else if (module && (shift || !(binaries->live || binaries->kallsyms_given))) {
		return false; // Other code may have been loaded there since.
	}
	*ret = (struct rs_symbol){ symbol.name, symbol.start - shift, symbol.end - shift };
	return true;
}

void rs_kernel_read_ahead(struct rs_binary *binary)
{
	while (!binary->closing && rs_kallsyms_read_ahead(binary->kernel->list))
		;
}

uint64_t rs_kernel_file_shift(struct rs_binary *binary)
{
	if (binary->kind == RS_BINARY_MODULE)
		return -binary->mapping.start;
	struct rs_kernel_names *names = names_of(binary);
	if (!names)
		return 0;
	if (rs_once_begin(&names->file_once)) {
		struct rs_symbol anchor;
		if (binary->mapping.pgoff &&
		    rs_symbols_named(rs_binary_symbols(binary), binary->anchor, false, &anchor))
			names->file_shift = anchor.start - binary->mapping.pgoff;
		rs_once_end(&names->file_once);
	}
	return names->file_shift;
}
