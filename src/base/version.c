#include <ringside/base.h>

const char *rs_version(void)
{
	return RS_VERSION;
}
