// What a request to local memory costs. Words are dealt out to the banks in turn, a bank gives one
// word in a pass, and a group of lanes takes as many passes as its busiest bank has words.
#include "devices/coverage.h"

#include <glib.h>

enum { MAX_BANKS = 32 };

static int64_t word_at(int64_t address)
{
    return address >> 2;
}

// The usual case, which needs no list of words.
static bool have_banks_to_themselves(const Device *device, const Request *request, uint64_t lanes)
{
    uint64_t taken = 0;
    for (; lanes; lanes &= lanes - 1) {
        int64_t address = request->address[__builtin_ctzll(lanes)];
        for (int64_t word = word_at(address); word <= word_at(address + request->size - 1);
             word++) {
            uint64_t bank = 1ULL << (word & (device->banks - 1));
            if (taken & bank)
                return false;
            taken |= bank;
        }
    }
    return true;
}

static unsigned busiest_bank(const Device *device, const Request *request, uint64_t lanes)
{
    bool shares_words = !(request->is_write && device->bank_quirks & BANKS_WRITES_CONFLICT);
    if (have_banks_to_themselves(device, request, lanes & request->active))
        return (lanes & request->active) != 0;
    int64_t words[MAX_BANKS][MAX_LANES];
    unsigned counts[MAX_BANKS] = {0};
    unsigned most = 0;
    for (lanes &= request->active; lanes; lanes &= lanes - 1) {
        int64_t address = request->address[__builtin_ctzll(lanes)];
        for (int64_t word = word_at(address); word <= word_at(address + request->size - 1);
             word++) {
            unsigned bank = (unsigned)word & (device->banks - 1);
            bool is_new = true;
            for (unsigned i = 0; shares_words && is_new && i < counts[bank]; i++)
                is_new = words[bank][i] != word;
            if (is_new)
                words[bank][counts[bank]++] = word;
            most = MAX(most, counts[bank]);
        }
    }
    return most;
}

// Each pass serves everyone who wants one chosen word, and one lane of each other bank.
static unsigned passes_with_one_broadcast(const Device *device, const Request *request,
                                          uint64_t lanes)
{
    unsigned passes = 0;
    for (lanes &= request->active; lanes; passes++) {
        int64_t chosen = word_at(request->address[__builtin_ctzll(lanes)]);
        uint64_t busy = 0;
        for (uint64_t rest = lanes; rest; rest &= rest - 1) {
            int64_t word = word_at(request->address[__builtin_ctzll(rest)]);
            uint64_t bank = 1ULL << (word & (device->banks - 1));
            if (word == chosen || !(busy & bank))
                lanes &= ~(rest & -rest);
            busy |= bank;
        }
    }
    return passes;
}

static bool pairs_agree(const Request *request, unsigned lanes, unsigned distance)
{
    for (unsigned lane = 0; lane < lanes; lane++)
        if (is_active(request, lane) && is_active(request, lane ^ distance) &&
            request->address[lane] != request->address[lane ^ distance])
            return false;
    return true;
}

// The lanes that are served together, as the group number `index` of `together` lanes.
static uint64_t lane_group(const Device *device, const Request *request, unsigned together,
                           unsigned index)
{
    static const uint64_t crossed[] = {0x00F0000F, 0x000F00F0, 0xF0000F00, 0x0F00F000};
    if (device->bank_quirks & BANKS_CROSSED_READS && request->size == WIDEST_WORD &&
        !request->is_write)
        return crossed[index % 4] << index / 4 * 32;
    return (UINT64_MAX >> (64 - together)) << index * together;
}

// For a request of one word for each lane.
static unsigned passes_of_word(const Device *device, const Request *request)
{
    unsigned words = MAX(request->size / BANK_BYTES, 1);
    unsigned together = CLAMP(device->banks / words, 1, device->lanes);
    if (device->bank_quirks & BANKS_MERGE_PAIRS && request->size > BANK_BYTES &&
        !request->is_write &&
        (pairs_agree(request, device->lanes, 1) || pairs_agree(request, device->lanes, 2)))
        together *= 2;
    unsigned passes = 0;
    for (unsigned index = 0; index * together < device->lanes; index++) {
        uint64_t lanes = lane_group(device, request, together, index);
        passes += device->bank_quirks & BANKS_ONE_BROADCAST
                      ? passes_with_one_broadcast(device, request, lanes)
                      : busiest_bank(device, request, lanes);
        passes += device->bank_quirks & BANKS_SLOW_16_BYTES && request->size == WIDEST_WORD &&
                  lanes & request->active;
    }
    return passes;
}

// The widest word that every lane's address allows. It stands for what the compiler can prove.
static unsigned common_alignment(const Device *device, const Request *request)
{
    uint64_t bits = device->bank_quirks & BANKS_ONE_BROADCAST ? BANK_BYTES : WIDEST_WORD;
    for (uint64_t lanes = request->active; lanes; lanes &= lanes - 1)
        bits |= (uint64_t)request->address[__builtin_ctzll(lanes)];
    return (unsigned)(bits & -bits);
}

// A value goes in the widest aligned words, and a float3 takes its padding along.
static unsigned passes_of(const Device *device, const Request *request)
{
    unsigned alignment = MAX(common_alignment(device, request), word_size(request, BANK_BYTES));
    Request part = *request;
    unsigned passes = 0;
    for (unsigned offset = 0; offset < request->size; offset += part.size) {
        part.size = alignment;
        while (part.size / 2 >= request->size - offset)
            part.size /= 2;
        for (unsigned lane = 0; lane < device->lanes; lane++)
            part.address[lane] = request->address[lane] + offset;
        passes += passes_of_word(device, &part);
    }
    return passes;
}

bool device_local_cost(const Device *device, const Request *request, Cost *cost)
{
    if (!device->has_local_memory)
        return device_global_cost(device, request, cost);
    if (!device->banks || (device->bank_quirks & BANKS_WIDE_UNKNOWN && request->size > BANK_BYTES))
        return false;
    // The same lanes side by side: what even that costs is no conflict that a layout could cure.
    Request packed = packed_request(request, (int64_t)device->lanes * request->size);
    packed.active = request->active;
    double pass_bytes = device->banks * BANK_BYTES;
    unsigned passes = passes_of(device, request);
    unsigned least = passes <= 1 ? passes : passes_of(device, &packed);
    *cost = (Cost){passes, passes * pass_bytes, (double)bytes_asked_for(request, device->lanes),
                   MIN(least, passes) * pass_bytes};
    return true;
}
