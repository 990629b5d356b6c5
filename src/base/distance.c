#include <ringside/text.h>
#include <string.h>

#include "base/common.h"

enum { LONGEST_WORD = 255 };

unsigned rs_edit_distance(const char *first, const char *second)
{
	size_t height = strnlen(first, LONGEST_WORD);
	size_t width = strnlen(second, LONGEST_WORD);
	unsigned rows[3][LONGEST_WORD + 1];
	for (size_t i = 0; i <= height; i++) {
		unsigned *row = rows[i % 3];
		const unsigned *above = rows[(i + 2) % 3];
		const unsigned *two_above = rows[(i + 1) % 3];
		for (size_t j = 0; j <= width; j++) {
			if (!i || !j) {
				row[j] = (unsigned)(i + j);
				continue;
			}
			unsigned insert_or_delete = RS_MIN(above[j], row[j - 1]) + 1;
			unsigned replace = above[j - 1] + (first[i - 1] != second[j - 1]);
			row[j] = RS_MIN(insert_or_delete, replace);
			if (i > 1 && j > 1 && first[i - 1] == second[j - 2] &&
			    first[i - 2] == second[j - 1])
				row[j] = RS_MIN(row[j], two_above[j - 2] + 1);
		}
	}
	return rows[height % 3][width];
}
