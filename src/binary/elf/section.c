// Brings a section's bytes into memory: only the blocks that are asked for, unless it is
// compressed.
#include <libdeflate.h>
#include <lzma.h>
#include <sys/mman.h>
#include <zstd.h>

#include "base/buf.h"
#include "base/error.h"
#include "binary/elf/file.h"

enum {
	BLOCK = 4096,
	LARGE = 1 << 20, // From this size on, a section has a mapping of its own.
	EXCERPT = 1024,
	EXCERPT_TAIL = 512,    // For the last string that starts in it.
	COMPRESS_ZSTD = 2,     // ELFCOMPRESS_ZSTD, which glibc 2.36 lacks.
	MOST_EXPANSION = 1100, // Deflate cannot do better.
};
constexpr uint64_t MOST_EMBEDDED_BYTES = 256 * RS_MIB;

bool rs_section_is_compressed(const struct rs_section *section)
{
	return section->flags & SHF_COMPRESSED || strncmp(section->name, ".zdebug", 7) == 0;
}

static struct rs_error *damaged(const struct rs_section *section)
{
	return rs_error_corrupt("cannot decompress %s of %s", section->name,
				section->elf->image->path);
}

// Returns the size after decompression.
static uint64_t parse_compression(const struct rs_section *section, struct rs_cursor *stored,
				  uint32_t *method)
{
	if (!(section->flags & SHF_COMPRESSED)) {
		*method = ELFCOMPRESS_ZLIB;
		rs_cursor_take(stored, strlen("ZLIB"));
		stored->swapped = BYTE_ORDER != BIG_ENDIAN;
		return rs_cursor_u64(stored);
	}
	bool is_64 = section->elf->is_64;
	*method = rs_cursor_u32(stored);
	rs_cursor_take(stored, is_64 ? 4 : 0);
	uint64_t size = rs_cursor_word(stored, is_64);
	rs_cursor_word(stored, is_64); // Alignment.
	return size;
}

static struct rs_error *place(struct rs_section *section, uint8_t *memory)
{
	RS_TRY_ALLOC(memory);
	section->bytes = memory + section->lead;
	return nullptr;
}

static struct rs_error *decompress(struct rs_section *section)
{
	RS_AUTO_FREE uint8_t *raw = nullptr;
	RS_TRY(rs_image_load(section->elf->image, section->offset, section->stored_size, &raw));
	struct rs_cursor stored = rs_elf_cursor(section->elf, raw, section->stored_size);
	uint32_t method;
	uint64_t size = parse_compression(section, &stored, &method);
	if (stored.overrun || size / MOST_EXPANSION > stored.left)
		return damaged(section);
	RS_TRY(place(section, malloc(section->lead + size + 1)));

	bool whole = false;
	if (method == COMPRESS_ZSTD) {
		whole = ZSTD_decompress(section->bytes, size, stored.at, stored.left) == size;
	} else if (method == ELFCOMPRESS_ZLIB) {
		struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
		RS_TRY_ALLOC(inflater);
		whole = libdeflate_zlib_decompress(inflater, stored.at, stored.left, section->bytes,
						   size, nullptr) == LIBDEFLATE_SUCCESS;
		libdeflate_free_decompressor(inflater);
	}
	if (!whole)
		return damaged(section);
	section->size = size;
	return nullptr;
}

// Memory is not taken until a block is filled; but in the heap, a block may take a huge page.
static uint8_t *allocate_sparse(uint64_t size)
{
	if (size < LARGE)
		return malloc(size + 1);
	void *bytes =
		mmap(nullptr, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (bytes == MAP_FAILED)
		return nullptr;
	madvise(bytes, size + 1, MADV_NOHUGEPAGE);
	return bytes;
}

static struct rs_error *reserve(struct rs_section *section)
{
	RS_TRY(rs_image_check(section->elf->image, section->offset, section->stored_size));
	RS_TRY(place(section, allocate_sparse(section->lead + section->stored_size)));
	RS_TRY_ALLOC(section->filled = calloc(section->stored_size / BLOCK + 1, 1));
	if (section->stored_size >= LARGE &&
	    (section->type == SHT_STRTAB || section->flags & SHF_STRINGS))
		RS_TRY_ALLOC(section->excerpts = calloc(section->stored_size / EXCERPT + 1,
							sizeof(*section->excerpts)));
	section->size = section->stored_size;
	return nullptr;
}

uint64_t rs_section_size(struct rs_section *section)
{
	if (!section || section->type == SHT_NOBITS)
		return 0;
	if (rs_once_begin(&section->opened)) {
		if (rs_image_report(section->elf->image, rs_section_is_compressed(section)
								 ? decompress(section)
								 : reserve(section)))
			section->bytes[section->size] = '\0';
		rs_once_end(&section->opened);
	}
	return section->size;
}

static bool fill_blocks(struct rs_section *section, size_t block, size_t last)
{
	struct rs_image *image = section->elf->image;
	RS_LOCKED(&section->opened.mutex);
	while (block <= last) {
		size_t end = block;
		while (end <= last && !section->filled[end])
			end++;
		uint64_t from = block * BLOCK;
		uint64_t size = RS_MIN(end * BLOCK, section->size) - from;
		if (size >= 2 * LARGE)
			madvise(section->bytes + from, size, MADV_HUGEPAGE);
		if (size && !rs_image_report(image, rs_image_read(image, section->offset + from,
								  size, section->bytes + from)))
			return false;
		for (; block < end; block++)
			section->filled[block] = true;
		block++;
	}
	return true;
}

static bool is_filled(const struct rs_section *section, uint64_t offset, uint64_t size)
{
	for (size_t block = offset / BLOCK; section->filled && block <= (offset + size - 1) / BLOCK;
	     block++)
		if (!atomic_load_explicit(&section->filled[block], memory_order_acquire))
			return false;
	return true;
}

static bool fill(struct rs_section *section, uint64_t offset, uint64_t size)
{
	return is_filled(section, offset, size) ||
	       fill_blocks(section, offset / BLOCK, (offset + size - 1) / BLOCK);
}

struct rs_cursor rs_section_span(struct rs_section *section, uint64_t offset, uint64_t size)
{
	uint64_t total = rs_section_size(section);
	size = offset < total ? RS_MIN(size, total - offset) : 0;
	if (!size || !fill(section, offset, size))
		return (struct rs_cursor){ .overrun = true };
	return rs_elf_cursor(section->elf, section->bytes + offset, size);
}

struct rs_error *rs_section_copy(struct rs_section *section, uint64_t offset, size_t size,
				 void *into)
{
	if (!is_filled(section, offset, size))
		return rs_image_read(section->elf->image, section->offset + offset, size, into);
	memcpy(into, section->bytes + offset, size);
	return nullptr;
}

// Names are scattered, and a page for each would cost a fault and four times the memory. NULL if
// the excerpt does not hold the whole string.
static const char *text_in_excerpt(struct rs_section *section, uint64_t offset)
{
	uint64_t from = offset - offset % EXCERPT;
	size_t size = RS_MIN(section->size - from, EXCERPT + EXCERPT_TAIL);
	_Atomic(char *) *slot = &section->excerpts[offset / EXCERPT];
	char *excerpt = *slot;
	if (!excerpt) {
		RS_AUTO_FREE char *fresh = malloc(size);
		RS_AUTO(rs_error) *error =
			fresh ? rs_section_copy(section, from, size, fresh) : nullptr;
		if (!fresh || error)
			return nullptr;
		if (atomic_compare_exchange_strong(slot, &excerpt, fresh))
			excerpt = RS_MOVE(fresh);
	}
	const char *text = excerpt + (offset - from);
	return memchr(text, '\0', size - (offset - from)) ? text : nullptr;
}

const char *rs_section_text(struct rs_section *section, uint64_t offset)
{
	const char *text = offset < rs_section_size(section) && section->excerpts
				   ? text_in_excerpt(section, offset)
				   : nullptr;
	if (text)
		return text;
	for (uint64_t at = offset;;) {
		struct rs_cursor piece = rs_section_span(section, at, BLOCK - at % BLOCK);
		if (!piece.left)
			return nullptr;
		at += piece.left;
		if (at == section->size || memchr(piece.at, '\0', piece.left))
			return (char *)section->bytes + offset;
	}
}

void rs_section_unload(struct rs_section *section)
{
	uint8_t *memory = section->bytes ? RS_MOVE(section->bytes) - section->lead : nullptr;
	uint64_t size = section->lead + section->stored_size;
	if (memory && size >= LARGE && !rs_section_is_compressed(section))
		munmap(memory, size + 1);
	else
		free(memory);
	free(RS_MOVE(section->filled));
	for (size_t i = 0; section->excerpts && i <= section->size / EXCERPT; i++)
		free(section->excerpts[i]);
	free(RS_MOVE(section->excerpts));
	section->size = 0;
	section->opened.done = false;
}

struct rs_error *rs_elf_open_embedded(struct rs_elf *elf, struct rs_elf **ret)
{
	struct rs_section *section = rs_elf_section(elf, ".gnu_debugdata");
	struct rs_cursor stored = rs_section_all(section);
	*ret = nullptr;
	if (!stored.left)
		return nullptr;
	RS_AUTO_BUF plain = {};
	lzma_stream stream = { .next_in = stored.at, .avail_in = stored.left };
	lzma_ret status = lzma_stream_decoder(&stream, MOST_EMBEDDED_BYTES, 0);
	while (status == LZMA_OK && plain.size < MOST_EMBEDDED_BYTES &&
	       (stream.next_out = (uint8_t *)rs_buf_room(&plain, BLOCK))) {
		stream.avail_out = BLOCK;
		status = lzma_code(&stream, LZMA_FINISH);
		plain.size = stream.total_out;
	}
	lzma_end(&stream);
	RS_TRY(rs_buf_check(&plain));
	if (status != LZMA_STREAM_END)
		return damaged(section);
	struct rs_image *image;
	RS_TRY(rs_image_copy(elf->image->pool, elf->image->path, plain.bytes, plain.size, &image));
	return rs_elf_open(image, ret);
}
