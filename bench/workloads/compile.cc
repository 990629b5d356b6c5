// Input for the compiler workload: `g++ -O2 -c compile.cc` keeps cc1plus busy for some seconds.
#include <bits/stdc++.h>

template <int N> struct Key {
	int id;
	std::string name;
	bool operator<(const Key &o) const
	{
		return std::tie(id, name) < std::tie(o.id, o.name);
	}
};

template <int N> size_t churn(const std::string &text)
{
	std::map<Key<N>, std::deque<Key<N>>> index;
	std::vector<Key<N>> keys(text.size());
	std::stable_sort(keys.begin(), keys.end());
	for (auto &k : keys)
		index[k].push_back(k);
	if constexpr (N == 0)
		return std::regex_match(text, std::regex("a+b*"));
	else
		return index.size() + churn<N - 1>(text);
}

size_t entry(const std::string &text)
{
	return churn<12>(text);
}
