// Many layers of inlining, lambdas, and functions that two units both hold.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <vector>

namespace shapes
{
template <typename Number> struct Tally {
	std::map<Number, int> counts;

	__attribute__((noinline)) void add(std::vector<Number> numbers)
	{
		std::sort(numbers.begin(), numbers.end(), [](Number a, Number b) { return a > b; });
		for (Number number : numbers)
			counts[number]++;
	}
};
} // namespace shapes

#ifdef SECOND_UNIT
int second(int seed)
#else
int second(int seed);
int main(int seed, char **)
#endif
{
	shapes::Tally<long> tally;
	tally.add({ seed, std::rand(), 3 });
#ifndef SECOND_UNIT
	second(seed);
#endif
	return tally.counts.empty();
}
