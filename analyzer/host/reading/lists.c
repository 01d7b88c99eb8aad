// Braced lists, whose values libclang gives as they are written: by position or by designator.
#include "host/reading/reader.h"

// Longer ones are data.
enum { MAX_LIST_LENGTH = 256 };

static enum CXVisitorResult add_field(CXCursor field, CXClientData fields)
{
    g_array_append_val((GArray *)fields, field);
    return CXVisit_Continue;
}

static bool is_aggregate(CXType type)
{
    return type.kind == CXType_Record || is_host_array(type);
}

// Replaces `item` by its value, and `position` by its designator's. False if that is nested.
static bool follow_designator(Reader *reader, const GArray *fields, CXCursor *item,
                              int64_t *position)
{
    if (item->kind != CXCursor_UnexposedExpr || plain_type(*item).kind != CXType_Void)
        return true;
    Cursors parts = children_of(reader, *item);
    if (parts.count != 2)
        return false;
    *item = parts.items[1];
    if (parts.items[0].kind != CXCursor_MemberRef) {
        HostNode index = read_expression(reader, parts.items[0]);
        *position = index.number;
        return index.kind == HOST_NUMBER;
    }
    CXCursor field = clang_getCursorReferenced(parts.items[0]);
    for (*position = 0; *position < fields->len; ++*position)
        if (clang_equalLocations(
                clang_getCursorLocation(field),
                clang_getCursorLocation(g_array_index(fields, CXCursor, *position))))
            return true;
    return false;
}

HostNode read_list(Reader *reader, CXCursor list)
{
    CXType type = plain_type(list);
    Cursors items = children_of(reader, list);
    if (!is_aggregate(type) && type.kind != CXType_Void && items.count <= 1)
        return items.count ? read_expression(reader, items.items[0]) : LEAF(HOST_NUMBER, 0);
    if (items.count > MAX_LIST_LENGTH)
        return LEAF(HOST_UNKNOWN, 0);

    g_autoptr(GArray) fields = g_array_new(false, false, sizeof(CXCursor));
    clang_Type_visitFields(type, add_field, fields);
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(HostNode));
    bool is_understood = true;
    int64_t position = 0;
    for (size_t i = 0; i < items.count; i++, position++) {
        CXCursor item = items.items[i];
        is_understood &= follow_designator(reader, fields, &item, &position);
        HostNode key = LEAF(HOST_NUMBER, position);
        CXType member = clang_getArrayElementType(type);
        if (position >= 0 && position < fields->len) {
            CXCursor field = g_array_index(fields, CXCursor, position);
            key = (HostNode){.kind = HOST_STRING, .text = field_of(reader, key, field).text};
            member = plain_type(field);
        }
        // With inner braces left out, positions mean something else.
        is_understood &= !is_aggregate(member) || is_aggregate(plain_type(item)) ||
                         item.kind == CXCursor_InitListExpr;
        HostNode value = read_initializer(reader, member, item);
        g_array_append_val(parts, key);
        g_array_append_val(parts, value);
    }
    // A class may have values of its own for the members that are left out.
    return is_understood ? node_of_array(reader, HOST_LIST, is_host_array(type), parts)
                         : node_of_array(reader, HOST_CALL, UNSEEN_FUNCTION, parts);
}
