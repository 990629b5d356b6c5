// Two static functions called `work`. With -DSECOND this is the other one's file.
static __attribute__((noinline)) void work(long rounds)
{
	for (volatile long left = rounds; left > 0; left--)
		continue;
}

void second(long rounds);

#ifdef SECOND
void second(long rounds)
{
	work(rounds);
}
#else
int main(int argc, __attribute__((unused)) char **argv)
{
	work(argc * 50000000L);
	second(argc * 50000000L);
	return 0;
}
#endif
