// The call chains that `pack` keeps in the private section.
#include "fuzz.h"
#include "profile/pack/chains.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	struct rs_chains chains = {};
	struct rs_chain chain;
	if (fuzz_ok(rs_chains_decode(&chains, bytes, size)))
		RS_MAP_EACH (entry, &chains.by_sample)
			if (rs_chains_find(&chains, entry->key, &chain))
				fwrite(chain.words, sizeof(*chain.words), chain.count, fuzz_sink());
	rs_chains_free(&chains);
	return 0;
}
