// Loads a binary's names on a thread of their own, before they are asked for.
#include "binary/prefetch.h"

#include "base/error.h"
#include "binary/kernel/kernel.h"
#include "binary/locate.h"

static void *load_functions(void *argument)
{
	struct rs_binary *binary = argument;
	if (binary->mapping.space == RS_CODE_KERNEL && rs_kernel_is_listed(binary))
		rs_kernel_read_ahead(binary);
	else
		rs_binary_symbols(binary);
	return nullptr;
}

static void *load_source(void *argument)
{
	struct rs_binary *binary = argument;
	if (!binary->stored)
		load_functions(binary);
	rs_binary_open_source(binary);
	return nullptr;
}

static void start(struct rs_binary *binary, void *(*load)(void *))
{
	if (!rs_once_begin(&binary->prefetch_once))
		return;
	// Without the thread, the first lookup does the work.
	RS_AUTO(rs_error) *error = rs_thread_start("rs-names", load, binary, &binary->prefetcher);
	binary->prefetching = !error;
	rs_once_end(&binary->prefetch_once);
}

void rs_binary_prefetch(struct rs_binary *binary)
{
	if (!binary->stored)
		start(binary, load_functions);
}

void rs_binary_prefetch_source(struct rs_binary *binary)
{
	start(binary, load_source);
}
