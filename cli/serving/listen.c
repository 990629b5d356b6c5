#include "serving/listen.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TOKEN_VARIABLE "RINGSIDE_TOKEN"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLANKS " \t\r\n"

enum { TOKEN_ROOM = 8192 }; // More than the library takes, so that it refuses one cut short.

#define AT(field) offsetof(struct listen_settings, field)
const struct option_spec listen_options[] = {
	{ 0, "listen", "[ADDRESS:]PORT", parse_text, AT(address),
	  "Serve /debug/pprof/profile and /metrics, on 127.0.0.1 unless told otherwise" },
	{ 0, "token-file", "FILE", parse_text, AT(token_file),
	  "Requests must bear the token in this file (or in $" TOKEN_VARIABLE
	  "); other addresses need one" },
	{},
};

static struct rs_error *read_token(const char *path, char text[TOKEN_ROOM])
{
	FILE *file = fopen(path, "re");
	if (!file)
		return rs_error_os(errno, "cannot open the token file %s", path);
	size_t size = fread(text, 1, TOKEN_ROOM - 1, file);
	int cause = ferror(file) ? errno : 0;
	fclose(file);
	text[size] = '\0';
	if (cause)
		return rs_error_os(cause, "cannot read the token file %s", path);
	return strlen(text) < size ? usage_error("the token file %s is not ASCII text", path)
				   : nullptr;
}

static const char *trimmed(char *text)
{
	if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
		text += strlen(BYTE_ORDER_MARK);
	for (size_t end = strlen(text); end && strchr(BLANKS, text[end - 1]); end--)
		text[end - 1] = '\0';
	return text + strspn(text, BLANKS);
}

struct rs_error *listen_open(const struct listen_settings *settings, struct rs_server **ret)
{
	if (!settings->address)
		return settings->token_file ? usage_error("--token-file needs --listen") : nullptr;
	char token[TOKEN_ROOM];
	const char *inherited = getenv(TOKEN_VARIABLE);
	bool has_token = inherited || settings->token_file;
	snprintf(token, sizeof(token), "%s", inherited ? inherited : "");
	unsetenv(TOKEN_VARIABLE);
	if (settings->token_file)
		RS_TRY(read_token(settings->token_file, token));
	struct rs_server_opts opts = { .size = sizeof(opts),
				       .address = settings->address,
				       .token = has_token ? trimmed(token) : nullptr };
	return rs_server_open(&opts, ret);
}
