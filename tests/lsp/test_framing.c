// Cutting bytes into messages.
#include "lsp/framing.h"
#include "support/program.h"

#include <string.h>

// The bytes are copied, so that a read past their end shows under the sanitizer.
static Frame frame_of(const char *text, size_t length)
{
    g_autofree char *bytes = g_memdup2(text, length);
    return next_frame(bytes, length);
}

static void a_message_is_incomplete_until_its_last_byte(void **state G_GNUC_UNUSED)
{
    const char *const messages[] = {
        "Content-Length: 2\r\n\r\n{}",
        "content-length:2\n\n{}",
        "Content-Type: application/vscode-jsonrpc; charset=utf-8\r\nContent-Length: 2 \r\n\r\n{}",
        "Content-Length: 2\r\nContent-Type: x\r\n\r\n{}",
        "{\"left\": \"Content-Length: 9\"}Content-Length: 2\r\n\r\n{}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(messages); i++) {
        size_t length = strlen(messages[i]);
        for (size_t cut = 0; cut < length; cut++)
            assert_int_equal(frame_of(messages[i], cut).kind, FRAME_INCOMPLETE);
        Frame frame = frame_of(messages[i], length);
        assert_int_equal(frame.kind, FRAME_MESSAGE);
        assert_int_equal(frame.body, length - 2);
        assert_int_equal(frame.end, length);
    }
}

static void a_header_without_a_valid_length_is_dropped_whole(void **state G_GNUC_UNUSED)
{
    const char *const headers[] = {"\r\n\r\n",
                                   "Content-Type: x\r\n\r\n",
                                   "Content-Length:\r\n\r\n",
                                   "Content-Length: -1\r\n\r\n",
                                   "Content-Length: 2x\r\n\r\n",
                                   "Content-Length: 99999999999999999999999999\r\n\r\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        Frame frame = frame_of(headers[i], strlen(headers[i]));
        assert_int_equal(frame.kind, FRAME_MALFORMED);
        assert_int_equal(frame.end, strlen(headers[i]));
    }
}

static void bytes_without_a_header_do_not_pile_up(void **state G_GNUC_UNUSED)
{
    g_autofree char *noise = g_strnfill(1 << 20, 'x');
    Frame frame = frame_of(noise, strlen(noise));
    assert_int_equal(frame.kind, FRAME_MALFORMED);
    assert_true(frame.end > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_incomplete_until_its_last_byte),
        cmocka_unit_test(a_header_without_a_valid_length_is_dropped_whole),
        cmocka_unit_test(bytes_without_a_header_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
