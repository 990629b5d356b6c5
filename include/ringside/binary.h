/**
 * Names for code: programs, libraries, the vdso, the kernel, its modules, BPF and JIT code.
 *
 * A registry turns mappings into binaries, and a binary turns addresses into functions, inlined
 * frames and lines. Every call is safe from any thread unless it says otherwise. A binary loads
 * each of its parts on first use. What cannot be loaded, or cannot be shown to be the code that
 * ran, is told to the listener once and stays unknown: lookups do not fail.
 *
 * An address in a binary is a file offset (ip - start + pgoff), except in kernel and JIT code,
 * where it is the ip itself: see rs_binary_is_absolute(). To name a call, give its return address
 * less 1. Every string that a binary lends lasts as long as the binary.
 */
#pragma once

#include <ringside/base.h>

RS_BEGIN_DECLS

#define RS_MAX_BUILD_ID 20

struct rs_binaries;
struct rs_binary;

struct rs_binaries_opts {
	size_t size;
	const struct rs_listener *listener;
	const char *symfs;    /**< A folder that stands for the recorded machine's root. */
	const char *kallsyms; /**< A copy of the recorded machine's /proc/kallsyms. */
	const char *vmlinux;  /**< The recorded kernel's ELF file. */
	/**
	 * Another recording's registry, with the same `symfs` and listener. Names are not loaded
	 * again for a kernel list or a build id that it has too. It must last while mappings are
	 * added.
	 */
	struct rs_binaries *earlier;
};

/**
 * Makes a registry for processes that are running now: each file is opened through its process's
 * namespaces as soon as it is mapped, and held open. Fails if a path in `opts` cannot be read.
 */
RS_API RS_MUST_USE struct rs_error *rs_binaries_new(const struct rs_binaries_opts *opts,
						    struct rs_binaries **ret);
/** Binaries that are still referenced stay usable; the listener must outlive them too. */
RS_API void rs_binaries_free(struct rs_binaries *binaries);
RS_DEFINE_AUTO(rs_binaries, rs_binaries_free)

/** Where a recording was made. Leave zero what it does not say. */
struct rs_origin {
	size_t size;
	const char *hostname;
	const char *os_release;
	uint64_t written_ns; /**< The file's mtime. A binary changed later needs a build id. */
	uint64_t monotonic;  /**< Nonzero if sample times are CLOCK_MONOTONIC, as jitdump's are. */
};

/**
 * Turns the registry into one for a stored recording, which takes this machine's files and kernel
 * only where they are shown to be the same. Call it before adding mappings.
 */
RS_API RS_MUST_USE struct rs_error *rs_binaries_set_origin(struct rs_binaries *binaries,
							   const struct rs_origin *origin);
/** Gives the build id of `path`, from a recording's table, to mappings that carry none. */
RS_API RS_MUST_USE struct rs_error *rs_binaries_expect(struct rs_binaries *binaries,
						       const char *path, const uint8_t *build_id,
						       size_t build_id_size);

enum rs_code_space {
	RS_CODE_USER,
	RS_CODE_KERNEL, /**< The kernel ("[kernel.kallsyms]_text") or a module. */
	RS_CODE_KSYMBOL /**< From a KSYMBOL record: `path` is the name of the one function. */
};

/** What an MMAP, MMAP2 or KSYMBOL record says. Leave zero what it does not. */
struct rs_code_source {
	size_t size;
	const char *path;
	const uint8_t *build_id;
	size_t build_id_size;
	uint64_t start, length, pgoff;
	uint64_t inode, inode_generation;
	uint32_t major, minor;
	int32_t pid;
	uint32_t space; /**< An rs_code_space. */
};

/**
 * Gives a new reference to the binary behind an executable mapping. Mappings of one file share a
 * binary, and so do all anonymous ones of one process (its JIT code). Pass on every executable
 * mapping, since a runtime announces its jitdump with one. No file contents are read.
 */
RS_API RS_MUST_USE struct rs_error *rs_binaries_get(struct rs_binaries *binaries,
						    const struct rs_code_source *source,
						    struct rs_binary **ret);
/**
 * While recording, call this a few times a second with the samples' clock. Perf map files hold no
 * times, so this notes how they grow, to tell apart functions that had the same address.
 */
RS_API void rs_binaries_tick(struct rs_binaries *binaries, uint64_t now);

/** Returns `binary`. */
RS_API struct rs_binary *rs_binary_ref(struct rs_binary *binary);
RS_API void rs_binary_unref(struct rs_binary *binary);
RS_DEFINE_AUTO(rs_binary, rs_binary_unref)

/** Opens an ELF file of this machine on its own. Fails if it is not one. */
RS_API RS_MUST_USE struct rs_error *rs_binary_open(const char *path,
						   const struct rs_listener *listener,
						   struct rs_binary **ret);

enum rs_binary_kind {
	RS_BINARY_FILE,
	RS_BINARY_VDSO,
	RS_BINARY_JIT,
	RS_BINARY_KERNEL, /**< Also ask it about kernel addresses that no mapping covers. */
	RS_BINARY_MODULE,
	RS_BINARY_KSYMBOL, /**< A BPF program or a trampoline. */
	RS_BINARY_OTHER,   /**< Has no names, as [vsyscall]. */
};

RS_API enum rs_binary_kind rs_binary_kind(const struct rs_binary *binary);
/** Whether addresses are given as they ran, and not as file offsets. */
RS_API bool rs_binary_is_absolute(const struct rs_binary *binary);
/** A number, never 0, that no other binary of the registry has had. */
RS_API uint64_t rs_binary_serial(const struct rs_binary *binary);
/** As perf script shows it: "/usr/lib/libc.so.6", "[kernel.kallsyms]", "/tmp/perf-12.map". */
RS_API const char *rs_binary_path(const struct rs_binary *binary);
/** As perf report shows it: "libc.so.6", "[kernel.kallsyms]", "[ext4]", "[JIT] tid 12". */
RS_API const char *rs_binary_name(const struct rs_binary *binary);
/** Copies the recorded build id, or else the file's own, and returns its size: 0 if none. */
RS_API size_t rs_binary_build_id(struct rs_binary *binary, uint8_t id[RS_MAX_BUILD_ID]);
/**
 * Starts loading the function names on a thread of their own, the first time it is called. Worth
 * it at the first kernel sample: the kernel takes tens of milliseconds to list its symbols.
 */
RS_API void rs_binary_prefetch(struct rs_binary *binary);

struct rs_symbol {
	const char *name;    /**< As stored, so perhaps mangled; NULL if unknown. */
	uint64_t start, end; /**< If unknown: the unwind table's bounds, or else the one address. */
};

/** The function at `address`. `time` matters for JIT code alone. Returns whether it has a name. */
RS_API bool rs_binary_symbol(struct rs_binary *binary, uint64_t address, uint64_t time,
			     struct rs_symbol *ret);
/** Finds a function by its stored, short or full name. Prefers a global one. */
RS_API RS_MUST_USE struct rs_error *rs_binary_find(struct rs_binary *binary, const char *name,
						   struct rs_symbol *ret);

/** The file offset of a function in the ELF file at `path`: where a uprobe goes. */
RS_API RS_MUST_USE struct rs_error *rs_function_offset(const char *path, const char *function,
						       uint64_t *offset);

struct rs_source_frame {
	const char *function; /**< Perhaps mangled; NULL if unknown. */
	const char *file;     /**< NULL if unknown. */
	uint32_t line, column;
};

#define RS_MAX_INLINE_DEPTH 256

/**
 * Lists the frames at `address` from debug information, innermost first, and returns how many: 0
 * if there is none. All but the last are inlined; the last is the function of rs_binary_symbol(),
 * under the compiler's name for it. Each has the line that it was executing.
 */
RS_API size_t rs_binary_source(struct rs_binary *binary, uint64_t address, uint64_t time,
			       struct rs_source_frame frames[RS_MAX_INLINE_DEPTH]);
/** Optional: decodes what these addresses need on `threads` threads (0: all), for later lookups. */
RS_API void rs_binary_prepare_source(struct rs_binary *binary, const uint64_t *addresses,
				     size_t count, unsigned threads);

/** The file's EM_ value from <elf.h>, or 0 if there is no usable file. */
RS_API unsigned rs_binary_machine(struct rs_binary *binary);
/** Copies machine code. Fails if the file is not there or does not hold it all. */
RS_API RS_MUST_USE struct rs_error *rs_binary_read(struct rs_binary *binary, uint64_t address,
						   size_t size, void *into);
/** The address as linked, which objdump shows; `address` itself if there is no usable file. */
RS_API uint64_t rs_binary_to_linked(struct rs_binary *binary, uint64_t address);
/** The inverse. */
RS_API uint64_t rs_binary_from_linked(struct rs_binary *binary, uint64_t linked);

enum rs_name_style {
	RS_NAME_SHORT, /**< As perf shows it: no parameters, return type or Rust hash. */
	RS_NAME_FULL,
};

/** Demangles a C++ or Rust name; any other is copied. The caller frees it. NULL without memory. */
RS_API RS_MUST_USE char *rs_demangle(const char *name, enum rs_name_style style);

/** An address that a sample hit, as it would be given to rs_binary_symbol(). */
struct rs_hit {
	struct rs_binary *binary;
	uint64_t address;
};

enum rs_names_detail { RS_NAMES_FUNCTIONS, RS_NAMES_SOURCE /**< Lines and inlines too. */ };

/**
 * Encodes what a recording needs to explain itself: the names at `hits` (JIT code's at all times)
 * and the vdso if it was hit. Hits may repeat, and are reordered. The caller frees *ret.
 */
RS_API RS_MUST_USE struct rs_error *rs_names_encode(struct rs_hit *hits, size_t count,
						    enum rs_names_detail detail, void **ret,
						    size_t *ret_size);
/**
 * Copies such names into a registry; damaged ones change nothing. Like rs_binaries_expect(), it
 * reaches binaries that exist already, and so must not run while another thread uses one.
 */
RS_API RS_MUST_USE struct rs_error *rs_names_load(struct rs_binaries *binaries, const void *bytes,
						  size_t size);

/**
 * Describes the running kernel's code and then each module's, with build ids, for a recording's
 * first records. Visits nothing if the kernel hides its addresses from this user.
 */
RS_API RS_MUST_USE struct rs_error *rs_kernel_code_each(
	struct rs_error *(*visit)(void *context, const struct rs_code_source *source),
	void *context);

RS_END_DECLS
