/*
 * Reads snapshots as docs/snapshot.md describes them, and shares no code with the library.
 *
 *   reader NAME:KIND[:OPTION]... < snapshots
 *
 * OPTION is "subTick" for a button or drag, the opposing rule for an axis or stick, the length for bytes, and the
 * max for elapsed.
 * It prints one JSON object for each snapshot.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ACTIONS = 64, MOST_BYTES = 1024 };

typedef struct {
  const char *name, *kind, *option;
  int nibble, at, size;
  int winners[2];
  double x, y, places[4];
} Action;

typedef struct {
  int down, pressed, released, cancelled, steady;
} Lane;

static uint8_t was[MOST_BYTES] = {1}, is[MOST_BYTES];

static int same(const char *a, const char *b) { return a && !strcmp(a, b); }
static int by_name(const void *a, const void *b) { return strcmp(((const Action *)a)->name, ((const Action *)b)->name); }
static int is_drag(const Action *action) { return same(action->kind, "drag"); }
static int is_button(const Action *it) { return same(it->kind, "button") || same(it->kind, "gesture") || is_drag(it); }
static int both_present(void) { return was[0] & is[0] & 1; }

static int u16(int at) { return is[at] | is[at + 1] << 8; }
static int i16(int at) { return (int16_t)u16(at); }
static uint32_t u32(const uint8_t *b) { return b[0] | b[1] << 8 | b[2] << 16 | (uint32_t)b[3] << 24; }

static Lane lane(int nibble) {
  int before = was[nibble / 2] >> nibble % 2 * 4 & 15, now = is[nibble / 2] >> nibble % 2 * 4 & 15;
  Lane lane = {.down = now & 1};
  if (both_present()) {
    lane.pressed = !!((before ^ now) & 2);
    lane.released = !!((before ^ now) & 4);
    lane.cancelled = lane.released && now & 8;
  } else {
    lane.released = lane.cancelled = before & 1;
  }
  lane.steady = before & 1 && lane.down && !lane.released;
  return lane;
}

static int winner(Action *action, int pair) {
  Lane negative = lane(action->nibble + 2 * pair), positive = lane(action->nibble + 2 * pair + 1);
  int less = negative.down || negative.pressed, more = positive.down || positive.pressed;
  int last = action->winners[pair] ? action->winners[pair] : 1, wins;
  if (!less || !more) wins = more - less;
  else if (same(action->option, "neutral")) wins = 0;
  else if (same(action->option, "positive")) wins = 1;
  else if (same(action->option, "negative")) wins = -1;
  else if (same(action->option, "first")) wins = negative.steady && positive.steady ? last : negative.steady ? -1 : 1;
  else if (positive.pressed || !positive.steady) wins = 1;
  else wins = negative.pressed || !negative.steady ? -1 : last;
  return action->winners[pair] = wins;
}

static int64_t level(const Action *action, int pair, int64_t wins) {
  int tilt = i16(action->at + 2 * pair);
  return !wins || (lane(action->nibble + 2 * pair + (wins > 0)).down && tilt * wins > 0) ? tilt : wins;
}

static double moved(int at) { return both_present() ? (int32_t)(u32(is + at) - u32(was + at)) / 256.0 : 0; }
static double direction(int at) { return (i16(at) < -32767 ? -32767 : i16(at)) / 32767.0; }
static double fraction(int at) { return (u16(at) < 32768 ? u16(at) : 32768) / 32768.0; }

static void print(Action *action) {
  int at = action->at;
  if (is_button(action)) {
    Lane it = lane(action->nibble);
    double sub_tick = same(action->option, "subTick") && it.pressed ? is[at] / 256.0 : 0;
    printf("%d,%d,%d,%d,%.17g", it.down, it.pressed, it.released, it.cancelled, sub_tick);
    for (int i = 0; is_drag(action) && i < 4; i++) {
      if (is[0] & 1) action->places[i] = (int32_t)u32(is + at + action->size - 16 + 4 * i) / 32768.0;
      printf(",%.17g", action->places[i]);
    }
  } else if (same(action->kind, "axis")) {
    int tilt = i16(at) < -32767 ? -32767 : i16(at), wins = winner(action, 0);
    printf("%.17g", wins && tilt * wins <= 0 ? wins : tilt / 32767.0);
  } else if (same(action->kind, "stick")) {
    int64_t x = winner(action, 0) * 32767, y = winner(action, 1) * 32767, length = 32767;
    if (!x && !y) x = i16(at), y = i16(at + 2);
    else if (is[0] & 8) x = level(action, 0, x), y = level(action, 1, y);
    while (length * length < x * x + y * y) length++;
    printf("%.17g,%.17g", (double)x / length, (double)y / length);
  } else if (same(action->kind, "motion")) {
    printf("%.17g,%.17g", moved(at), moved(at + 4));
  } else if (same(action->kind, "pointer") || same(action->kind, "cursor")) {
    if (is[0] & 1) action->x = fraction(at), action->y = fraction(at + 2);
    printf("%.17g,%.17g", action->x, action->y);
    if (action->size > 4) printf(",%.17g,%.17g,%d", direction(at + 4), direction(at + 6), is[at + 8] & 1);
  } else if (same(action->kind, "elapsed")) {
    double micros = moved(at) * 256, most = 1000.0 * atoi(action->option);
    printf("%.17g", (micros < 0 ? 0 : micros < most ? micros : most) / 1000);
  } else if (same(action->kind, "presence")) {
    printf("%d", is[0] & 1);
  } else {
    for (int i = 0; i < action->size; i++) printf(i ? ",%d" : "%d", is[at + i]);
  }
}

/* Places the actions, and returns the length of a snapshot. */
static size_t lay_out(Action *actions, int count) {
  int nibble = 2;
  qsort(actions, count, sizeof *actions, by_name);
  for (Action *action = actions; action < actions + count; action++) {
    action->nibble = nibble;
    if (is_button(action)) nibble += 1, action->size = same(action->option, "subTick");
    if (same(action->kind, "axis")) nibble += 2, action->size = 2;
    if (same(action->kind, "stick")) nibble += 4, action->size = 4;
    if (same(action->kind, "motion")) action->size = 8;
    if (same(action->kind, "pointer") || same(action->kind, "elapsed")) action->size = 4;
    if (same(action->kind, "cursor")) action->size = 9;
    if (is_drag(action)) action->size += 16;
    if (same(action->kind, "bytes")) action->size = atoi(action->option);
    action->at = (nibble + 1) / 2;
    if (action->size) nibble = 2 * (action->at + action->size);
  }
  return (nibble + 1) / 2;
}

int main(int argc, char **argv) {
  static Action actions[MOST_ACTIONS];
  int count = argc - 1;
  if (count > MOST_ACTIONS) return 2;
  for (int i = 0; i < count; i++) {
    actions[i].name = strtok(argv[i + 1], ":");
    actions[i].kind = strtok(NULL, ":");
    actions[i].option = strtok(NULL, ":");
  }
  size_t length = lay_out(actions, count);
  if (length > MOST_BYTES) return 2;

  while (fread(is, 1, length, stdin) == length) {
    if (!(is[0] & 1)) memset(is, 0, length);
    for (int i = 0; i < count; i++) {
      printf("%c\"%s\":[", i ? ',' : '{', actions[i].name);
      print(&actions[i]);
      putchar(']');
    }
    puts("}");
    memcpy(was, is, length);
  }
  return 0;
}
