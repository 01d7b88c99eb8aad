// Draws one request: the work-items in a row, and below them the memory segments or banks that they
// touch.

const WIDTH = 960;
const LANE_TOP = 18;
const LANE_HEIGHT = 16;
const MEMORY_TOP = 78;

function box(className, x, y, width, height, tip) {
  return shape("rect", { class: className, x, y, width, height }, tip && shape("title", {}, tip));
}

function label(x, y, text, className = "") {
  return shape("text", { x, y, class: className }, text);
}

// The numbers of the segments or words that the lane at `address` touches.
function unitsAt(picture, address) {
  if (address === null) return [];
  const first = Math.floor(address / picture.unit);
  const last = Math.floor((address + picture.size - 1) / picture.unit);
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}

function touchedUnits(picture) {
  const units = picture.addresses.flatMap((address) => unitsAt(picture, address));
  return [...new Set(units)].sort((a, b) => a - b);
}

// `target` gives the x at which an address is drawn.
function drawLanes(picture, target) {
  const step = WIDTH / picture.addresses.length;
  const shapes = [label(0, 11, `The work-items of one ${picture.warp}, which run in step`)];
  picture.addresses.forEach((address, lane) => {
    const middle = (lane + 0.5) * step;
    const isIdle = address === null;
    const tip = `work-item ${lane}: ${isIdle ? "takes no part" : `byte ${address}`}`;
    shapes.push(
      box(isIdle ? "idle" : "used", lane * step + 1, LANE_TOP, step - 2, LANE_HEIGHT, tip),
      label(middle, LANE_TOP + 12, String(lane), "number"));
    if (!isIdle) {
      shapes.push(shape("line", {
        class: "link", x1: middle, y1: LANE_TOP + LANE_HEIGHT, x2: target(address), y2: MEMORY_TOP,
      }));
    }
  });
  return shapes;
}

function drawSegments(picture) {
  const { unit, size } = picture;
  const segments = touchedUnits(picture);
  const step = WIDTH / segments.length;
  const gap = Math.min(6, step / 5);
  const scale = (step - gap) / unit;
  const left = new Map(segments.map((segment, index) => [segment, index * step + gap / 2]));
  const xOf = (byte) => {
    const segment = Math.floor(byte / unit);
    return left.get(segment) + (byte - segment * unit) * scale;
  };
  const shapes = drawLanes(picture, (address) => xOf(address) + Math.min(size, unit) * scale / 2);
  segments.forEach((segment, index) => {
    const start = segment * unit;
    shapes.push(box("wasted", xOf(start), MEMORY_TOP, step - gap, 26,
      `bytes ${start} to ${start + unit - 1}`));
    if (index % Math.ceil(100 / step) === 0 && xOf(start) < WIDTH - 60) {
      shapes.push(label(xOf(start), MEMORY_TOP + 39, index ? String(start) : `byte ${start}`));
    }
  });
  for (const address of new Set(picture.addresses)) {
    for (const segment of unitsAt(picture, address)) {
      const from = Math.max(address, segment * unit);
      const to = Math.min(address + size, (segment + 1) * unit);
      shapes.push(box("used", xOf(from), MEMORY_TOP, Math.max(1, (to - from) * scale), 26));
    }
  }
  shapes.push(label(0, MEMORY_TOP + 56, "The segments of memory that they touch, in order"));
  const isConstant = picture.space === "constant";
  return {
    shapes,
    height: MEMORY_TOP + 61,
    headline: isConstant
      ? `takes ${counted(picture.transactions, "pass", "passes")}.`
      : `moves ${counted(picture.moved, "byte")} to use ${picture.used}.`,
    lesson: isConstant
      ? "Constant memory is fastest when all work-items ask for one address."
      : `Memory moves in whole segments of ${unit} bytes, and this touches ${segments.length}.`,
    keys: ["bytes asked for", isConstant ? "the rest of the segment" : "moved, but not asked for"],
  };
}

function drawBanks(picture) {
  const { banks, unit } = picture;
  const step = WIDTH / banks;
  const bankOf = (word) => ((word % banks) + banks) % banks;
  const queues = groupBy(touchedUnits(picture), bankOf);
  const longest = Math.max(...[...queues.values()].map((queue) => queue.length));
  const rowHeight = Math.min(14, 128 / longest);
  const bottom = MEMORY_TOP + longest * rowHeight;
  const shapes = drawLanes(picture, (address) => (bankOf(Math.floor(address / unit)) + 0.5) * step);
  for (let bank = 0; bank < banks; bank++) {
    const x = bank * step + 2;
    const queue = queues.get(bank) ?? [];
    if (queue.length === 0) shapes.push(box("idle", x, MEMORY_TOP, step - 4, rowHeight - 1, "idle"));
    queue.forEach((word, turn) => shapes.push(box(turn ? "wasted" : "used", x,
      MEMORY_TOP + turn * rowHeight, step - 4, rowHeight - 1, `byte ${word * unit}`)));
    shapes.push(label((bank + 0.5) * step, bottom + 12, String(bank), "centred"));
  }
  shapes.push(label(0, bottom + 29, "The banks of local memory, each with its queue of words"));
  return {
    shapes,
    height: bottom + 34,
    headline: `takes ${counted(picture.transactions, "pass", "passes")}.`,
    lesson: `A bank serves one word at a time, and this uses ${queues.size} of the ${banks} banks.`,
    keys: ["first in its bank", "queued behind another word"],
  };
}

function drawPicture(picture) {
  const drawing = picture.banks ? drawBanks(picture) : drawSegments(picture);
  const headline = `This ${picture.kind} of '${picture.object}' ${drawing.headline}`;
  return element("figure", "",
    element("figcaption", "", element("b", "", headline), ` ${drawing.lesson}`),
    shape("svg", { viewBox: `0 0 ${WIDTH} ${drawing.height}`, role: "img", "aria-label": headline },
      drawing.shapes),
    element("span", "key used", drawing.keys[0]),
    element("span", "key wasted", drawing.keys[1]));
}
