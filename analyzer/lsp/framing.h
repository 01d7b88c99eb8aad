// Cuts the bytes from an editor into messages: headers, an empty line, and a body.
#pragma once

#include <stddef.h>

typedef enum { FRAME_INCOMPLETE, FRAME_MESSAGE, FRAME_MALFORMED } FrameKind;

typedef struct {
    FrameKind kind;
    size_t body; // where it starts
    size_t end;  // how many bytes to drop; 0 only if the frame is incomplete
} Frame;

// The first frame of `bytes`. Anything before its Content-Length is skipped, such as the body of a
// malformed frame, so that one bad message does not cost the next.
Frame next_frame(const char *bytes, size_t length);
