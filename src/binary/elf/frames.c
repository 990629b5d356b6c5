// Given a whole file, libdw maps it or reads it again for each handle, and decompresses all its
// debug sections. So it gets a small ELF file, made in memory, that holds the table alone.
#include "binary/elf/frames.h"

#include <dwarf.h>
#include <errno.h>
#include <setjmp.h>

#include "base/buf.h"
#include "base/error.h"
#include "binary/elf/bounds.h"

// Of a larger table, only the entries that are asked for are read.
constexpr uint64_t SMALL_TABLE = RS_MIB;

struct rs_cfi_decoder {
	struct rs_frames *frames;
	struct rs_cfi_decoder *next_idle;
	Elf *elf;
	Dwarf *dwarf;
	Dwarf_CFI *cfi;
};

struct piece {
	uint64_t address, offset, size;
};

struct rs_frames {
	bool is_eh, is_partial;
	struct rs_section table; // Its lead holds the rest of the small file.

	pthread_mutex_t mutex;
	struct rs_cfi_decoder *idle;

	struct rs_bounds bounds;
};

RS_DEFINE_AUTO(rs_frames, rs_frames_close)

static const char section_names[] = "\0.eh_frame_hdr\0.eh_frame\0.debug_frame";
enum { INDEX_NAME = 1, EH_NAME = 15, DEBUG_NAME = 25 };
enum { SECTION_COUNT = 4, SECTIONS_AT = 64, NAMES_AT = 320, CONTENTS_AT = 384 };

struct head {
	const struct rs_elf *source;
	struct rs_buf bytes;
};

static void put_number(struct head *head, uint64_t value, size_t size)
{
	bool big = head->source->swapped != (BYTE_ORDER == BIG_ENDIAN);
	for (size_t i = 0; i < size; i++)
		rs_buf_char(&head->bytes, (char)(value >> 8 * (big ? size - 1 - i : i)));
}

static void pad_to(struct head *head, size_t offset)
{
	rs_buf_fill(&head->bytes, 0, offset - head->bytes.size);
}

static void put_section(struct head *head, uint32_t name, uint32_t type, struct piece piece)
{
	size_t word = head->source->is_64 ? 8 : 4;
	put_number(head, piece.size ? name : 0, 4);
	put_number(head, piece.size ? type : SHT_NULL, 4);
	put_number(head, 0, word);
	put_number(head, piece.address, word);
	put_number(head, piece.offset, word);
	put_number(head, piece.size, word);
	rs_buf_fill(&head->bytes, 0, 8 + 2 * word);
}

static uint8_t *file_of(const struct rs_frames *frames)
{
	return frames->table.bytes - frames->table.lead;
}

static struct rs_error *put_headers(struct rs_frames *frames, struct piece index)
{
	const struct rs_section *table = &frames->table;
	const struct rs_elf *source = table->elf;
	size_t word = source->is_64 ? 8 : 4;
	struct head head = { source };
	pad_to(&head, EI_NIDENT);
	put_number(&head, ET_DYN, 2);
	put_number(&head, source->machine, 2);
	put_number(&head, EV_CURRENT, 4);
	rs_buf_fill(&head.bytes, 0, 2 * word); // No entry point or segments.
	put_number(&head, SECTIONS_AT, word);
	rs_buf_fill(&head.bytes, 0, 10);
	put_number(&head, source->is_64 ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr), 2);
	put_number(&head, SECTION_COUNT, 2);
	put_number(&head, 1, 2); // Which section holds the names.
	pad_to(&head, SECTIONS_AT);
	put_section(&head, 0, SHT_NULL, (struct piece){});
	put_section(&head, 0, SHT_STRTAB, (struct piece){ 0, NAMES_AT, sizeof(section_names) });
	put_section(&head, INDEX_NAME, SHT_PROGBITS,
		    (struct piece){ index.address, CONTENTS_AT, index.size });
	put_section(&head, frames->is_eh ? EH_NAME : DEBUG_NAME, SHT_PROGBITS,
		    (struct piece){ table->address, table->lead, table->size });
	pad_to(&head, NAMES_AT);
	rs_buf_add(&head.bytes, section_names, sizeof(section_names));
	pad_to(&head, CONTENTS_AT);
	RS_AUTO_BUF built = head.bytes;
	RS_TRY(rs_buf_check(&built));
	memcpy(file_of(frames), built.bytes, CONTENTS_AT);
	return rs_image_read(source->image, 0, EI_NIDENT, file_of(frames));
}

// Leaves *ret alone if the table cannot be read, which is reported.
static struct rs_error *open_frames(const struct rs_section *table, bool is_eh, struct piece index,
				    struct rs_frames **ret)
{
	struct rs_elf *elf = table->elf;
	RS_TRY(rs_image_check(elf->image, index.offset, index.size));
	RS_AUTO(rs_frames) *frames = malloc(sizeof(*frames));
	RS_TRY_ALLOC(frames);
	*frames = (struct rs_frames){
		.is_eh = is_eh,
		.table = { elf, table->name, table->type, 0, table->flags, table->address,
			   table->offset, table->stored_size,
			   .lead = rs_align_up(CONTENTS_AT + index.size, 8) },
	};
	if (!rs_section_size(&frames->table))
		return nullptr;
	RS_TRY(put_headers(frames, index));
	uint8_t *index_bytes = file_of(frames) + CONTENTS_AT;
	RS_TRY(rs_image_read(elf->image, index.offset, index.size, index_bytes));
	frames->bounds = (struct rs_bounds){
		.ident = file_of(frames),
		.is_eh = is_eh,
		.table = &frames->table,
		.index = rs_elf_cursor(elf, index_bytes, index.size),
		.index_address = index.address,
	};
	frames->is_partial =
		frames->table.size > SMALL_TABLE && rs_bounds_has_index(&frames->bounds);
	if (!frames->is_partial && !rs_section_all(&frames->table).left)
		return nullptr;
	RS_TRY(rs_bounds_mend_index(&frames->bounds, index_bytes));
	*ret = RS_MOVE(frames);
	return nullptr;
}

// In a file without section headers, the index points at the table, whose end is not given.
static struct piece table_from_index(const struct rs_elf *elf, struct piece index)
{
	uint8_t head[8];
	RS_AUTO(rs_error) *error = rs_image_read(elf->image, index.offset, sizeof(head), head);
	if (error || head[1] != (DW_EH_PE_pcrel | DW_EH_PE_sdata4))
		return (struct piece){};
	struct rs_cursor pointer = rs_elf_cursor(elf, head + 4, 4);
	uint64_t address = index.address + 4 + (uint64_t)(int32_t)rs_cursor_u32(&pointer);
	RS_VEC_EACH (segment, &elf->segments) {
		uint64_t into = address - segment->address;
		if (segment->type == PT_LOAD && into < segment->file_size)
			return (struct piece){ address, segment->offset + into,
					       segment->file_size - into };
	}
	return (struct piece){};
}

struct rs_error *rs_frames_open_eh(struct rs_elf *elf, struct rs_frames **ret)
{
	struct piece index = {};
	RS_VEC_EACH (segment, &elf->segments)
		if (segment->type == PT_GNU_EH_FRAME)
			index = (struct piece){ segment->address, segment->offset,
						segment->file_size };
	const struct rs_section *section = rs_elf_section(elf, ".eh_frame");
	if (section)
		return open_frames(section, true, index, ret);
	struct piece table = index.size ? table_from_index(elf, index) : (struct piece){};
	struct rs_section found = { elf,
				    ".eh_frame",
				    SHT_PROGBITS,
				    .address = table.address,
				    .offset = table.offset,
				    .stored_size = table.size };
	return table.size ? open_frames(&found, true, index, ret) : nullptr;
}

struct rs_error *rs_frames_open_debug(struct rs_elf *elf, struct rs_frames **ret)
{
	const struct rs_section *section = rs_elf_section(elf, ".debug_frame");
	return section ? open_frames(section, false, (struct piece){}, ret) : nullptr;
}

static void free_decoder(struct rs_cfi_decoder *decoder)
{
	if (decoder->dwarf)
		dwarf_end(decoder->dwarf);
	else if (decoder->cfi)
		dwarf_cfi_end(decoder->cfi);
	elf_end(decoder->elf);
	free(decoder);
}

void rs_frames_close(struct rs_frames *frames)
{
	if (!frames)
		return;
	for (struct rs_cfi_decoder *decoder = frames->idle, *next; decoder; decoder = next) {
		next = decoder->next_idle;
		free_decoder(decoder);
	}
	rs_vec_free(&frames->bounds.entries);
	rs_section_unload(&frames->table);
	free(frames);
}

static void start_libelf(void)
{
	elf_version(EV_CURRENT);
}

// Without memory, libdw calls a handler that gets no argument and must not return. Its own exits.
static thread_local jmp_buf *way_out;

[[gnu::noreturn]] static void leave_libdw(void)
{
	longjmp(*way_out, 1);
}

// Of the calls that we make, only this one takes memory from the pool that has that handler.
static void find_debug_frame(struct rs_cfi_decoder *decoder)
{
	jmp_buf here;
	way_out = &here;
	dwarf_new_oom_handler(decoder->dwarf, leave_libdw);
	if (!setjmp(here))
		decoder->cfi = dwarf_getcfi(decoder->dwarf);
	way_out = nullptr;
}

static struct rs_cfi_decoder *new_decoder(struct rs_frames *frames)
{
	static pthread_once_t libelf_started = PTHREAD_ONCE_INIT;
	pthread_once(&libelf_started, start_libelf);
	struct rs_cfi_decoder *decoder = calloc(1, sizeof(*decoder));
	if (!decoder)
		return nullptr;
	decoder->frames = frames;
	decoder->elf = elf_memory((char *)file_of(frames), frames->table.lead + frames->table.size);
	if (decoder->elf && frames->is_eh)
		decoder->cfi = dwarf_getcfi_elf(decoder->elf);
	else if (decoder->elf &&
		 (decoder->dwarf = dwarf_begin_elf(decoder->elf, DWARF_C_READ, nullptr)))
		find_debug_frame(decoder);
	if (decoder->cfi)
		return decoder;
	free_decoder(decoder);
	return nullptr;
}

static struct rs_cfi_decoder *take_decoder(struct rs_frames *frames)
{
	RS_LOCKED(&frames->mutex);
	struct rs_cfi_decoder *decoder = frames->idle;
	if (!decoder)
		return new_decoder(frames);
	frames->idle = decoder->next_idle;
	return decoder;
}

bool rs_frames_row(struct rs_frames *frames, uint64_t linked, struct rs_cfi_row *ret)
{
	if (!frames)
		return false;
	// The search reads the entries that libdw will use.
	if (frames->is_partial &&
	    !rs_bounds_at(&frames->bounds, linked, &(uint64_t){}, &(uint64_t){}))
		return false;
	errno = 0; // libdw's own error numbers are private, and most only say that there is no row.
	struct rs_cfi_row row = { .linked = linked, .decoder = take_decoder(frames) };
	if (row.decoder && dwarf_cfi_addrframe(row.decoder->cfi, linked, &row.frame) == 0) {
		*ret = row;
		return true;
	}
	if (errno == ENOMEM)
		rs_image_report(frames->table.elf->image, rs_error_no_memory());
	row.frame = nullptr;
	if (row.decoder)
		rs_cfi_row_release(&row);
	return false;
}

void rs_cfi_row_release(struct rs_cfi_row *row)
{
	struct rs_frames *frames = row->decoder->frames;
	free(row->frame);
	RS_LOCKED(&frames->mutex);
	row->decoder->next_idle = frames->idle;
	frames->idle = row->decoder;
}

bool rs_frames_bounds(struct rs_frames *frames, uint64_t linked, uint64_t *start, uint64_t *end)
{
	return frames && rs_bounds_at(&frames->bounds, linked, start, end);
}
