// The frames of a stream are the same however its bytes are split on the way.
#include "input.h"

#include "lsp/framing.h"

// The bytes arrive `step` at a time.
static char *list_frames(const uint8_t *bytes, size_t length, size_t step)
{
    GString *list = g_string_new(NULL);
    for (size_t taken = 0, arrived = 0; arrived < length;) {
        arrived = MIN(arrived + step, length);
        Frame frame;
        do {
            // A copy, so that a read of bytes that have yet to arrive is seen.
            g_autofree char *waiting = g_memdup2(bytes + taken, arrived - taken);
            frame = next_frame(waiting, arrived - taken);
            g_assert_cmpuint(frame.body, <=, frame.end);
            g_assert_cmpuint(frame.end, <=, arrived - taken);
            g_assert_true((frame.end == 0) == (frame.kind == FRAME_INCOMPLETE));
            if (frame.end > 0)
                g_string_append_printf(list, "%d %zu %zu, ", frame.kind, frame.body, frame.end);
            taken += frame.end;
        } while (frame.end > 0);
    }
    return g_string_free(list, false);
}

static void check_as_body(const uint8_t *bytes, size_t length)
{
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "Content-Length: %zu\r\n\r\n", length);
    size_t header = message->len;
    g_string_append_len(message, (const char *)bytes, (gssize)length);
    Frame frame = next_frame(message->str, message->len);
    g_assert_true(frame.kind == FRAME_MESSAGE && frame.body == header && frame.end == message->len);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *at_once = list_frames(bytes, length, length);
    g_autofree char *in_pieces =
        list_frames(bytes, length, length ? 1 + bytes[length - 1] % 32 : 1);
    g_assert_cmpstr(in_pieces, ==, at_once);
    check_as_body(bytes, length);
    return 0;
}
