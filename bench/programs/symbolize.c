// Usage: symbolize [--symbols] BINARY <ADDRESSES
// Prints the inlined frames and lines of linked addresses, as llvm-symbolizer --no-demangle does.
// With --symbols it prints each one's symbol and bounds.
#include <inttypes.h>
#include <ringside/binary.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void warn(void *, const struct rs_error *warning)
{
	fprintf(stderr, "symbolize: %s\n", rs_error_message(warning));
}

static void print_symbol(struct rs_binary *binary, uint64_t address)
{
	struct rs_symbol symbol;
	bool named = rs_binary_symbol(binary, address, 0, &symbol);
	printf("%s %" PRIx64 " %" PRIu64 "\n", named ? symbol.name : "??",
	       rs_binary_to_linked(binary, symbol.start), symbol.end - symbol.start);
}

static void print_source(struct rs_binary *binary, uint64_t address)
{
	struct rs_source_frame frames[RS_MAX_INLINE_DEPTH];
	size_t depth = rs_binary_source(binary, address, 0, frames);
	if (!depth)
		frames[depth++] = (struct rs_source_frame){};
	struct rs_symbol symbol;
	if (rs_binary_symbol(binary, address, 0, &symbol))
		frames[depth - 1].function = symbol.name;
	for (const struct rs_source_frame *frame = frames; frame < frames + depth; frame++)
		printf("%s\n%s:%" PRIu32 ":%" PRIu32 "\n", frame->function ? frame->function : "??",
		       frame->file ? frame->file : "??", frame->line, frame->column);
	putchar('\n');
}

static struct rs_error *symbolize(const char *path, bool symbols, uint64_t **addresses)
{
	static const struct rs_listener listener = { .warn = warn };
	RS_AUTO(rs_binary) *binary = nullptr;
	RS_TRY(rs_binary_open(path, &listener, &binary));
	rs_binary_prefetch(binary);
	size_t count = 0;
	for (char line[64]; fgets(line, sizeof(line), stdin); count++) {
		if (!(count & (count - 1))) {
			uint64_t *grown = reallocarray(*addresses, 2 * count + 1, sizeof(*grown));
			if (!grown)
				return rs_error_no_memory();
			*addresses = grown;
		}
		(*addresses)[count] = rs_binary_from_linked(binary, strtoull(line, nullptr, 16));
	}
	if (!symbols)
		rs_binary_prepare_source(binary, *addresses, count, 0);
	for (size_t i = 0; i < count; i++)
		(symbols ? print_symbol : print_source)(binary, (*addresses)[i]);
	return nullptr;
}

int main(int argc, char **argv)
{
	bool symbols = argc == 3 && strcmp(argv[1], "--symbols") == 0;
	if (argc != 2 + symbols) {
		fputs("usage: symbolize [--symbols] BINARY <ADDRESSES\n", stderr);
		return 2;
	}
	uint64_t *addresses = nullptr;
	RS_AUTO(rs_error) *error = symbolize(argv[argc - 1], symbols, &addresses);
	free(addresses);
	if (error)
		warn(nullptr, error);
	return error ? 1 : 0;
}
