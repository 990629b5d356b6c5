// Streams a protobuf message. Two encodings of one type, joined, decode as one message with the
// elements of both, so a large message can be written an element at a time.
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "base/buf.h"

static inline void rs_buf_protobuf(struct rs_buf *buf, const ProtobufCMessage *message)
{
	char *room = rs_buf_room(buf, protobuf_c_message_get_packed_size(message));
	if (room)
		buf->size += protobuf_c_message_pack(message, (uint8_t *)room);
}

// Makes `element` the only one in the repeated `field` of `message`, until the scope ends.
#define RS_ONLY(message, field, element)                                                           \
	((message).n_##field = 1, (message).field = (typeof(element)[]){ element })
