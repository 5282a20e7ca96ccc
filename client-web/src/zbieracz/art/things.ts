import {
  BLUE,
  GOLD,
  GREEN,
  ICE,
  INK,
  IRON,
  ORANGE,
  PURPLE,
  RED,
  STONE,
  WHITE,
  WOOD,
} from "../../board/palette";
import { box, type Canvas, line, oval, type Sprite, shape, sprites } from "../../board/pen";

/** Paints details that stay inside an outline, and then the outline. */
export function within(g: Canvas, outline: string, fill: string, details: () => void): void {
  shape(g, outline, fill, 0);
  g.save();
  g.clip(new Path2D(outline));
  details();
  g.restore();
  line(g, outline);
}

function glint(g: Canvas, x: number, y: number): void {
  shape(g, `M${x} ${y - 4}q.6 3.4 4 4-3.4.6-4 4-.6-3.4-4-4 3.4-.6 4-4z`, "#fff", 0.9);
}

export const stone: Sprite = (g) =>
  within(
    g,
    "M9 2.5 21 1.5q5 .5 7.5 5l2.5 12q0 8-5 12.5H7Q1.5 28 1 20l1.5-10Q4 4 9 2.5z",
    STONE[1],
    () => {
      shape(g, "M32 8Q28 28 0 24v8h32z", STONE[0], 0);
      shape(g, "M6 11q1-5 6-5.5l7-.5q-8 3-10 8z", STONE[2], 0);
      line(g, "m21 11-3 4 2 3M9 19l3 1", STONE[0], 1.4);
    },
  );

export const bomb: Sprite = (g) => {
  line(g, "M20 7q2-5 6-3", INK, 3.6);
  line(g, "M20 7q2-5 6-3", WOOD[2], 1.4);
  shape(g, "m16 4.5 7.5 3-2 5-7.5-3z", IRON[2]);
  within(g, oval(15.5, 19.5, 12, 11.6), IRON[1], () => {
    shape(g, "M29 12Q26 30 3 25v8h26z", IRON[0], 0);
    line(g, "M7.5 18q.5-4.5 5-6", WHITE, 2.2);
  });
  shape(g, "m27 1 1 2 2.5.5-2 1.7.3 2.3-2-1.2-2.2 1 .5-2.4-1.6-1.7 2.3-.3z", ORANGE[1], 0.9);
};

export const mine = sprites((g, armed: boolean) => {
  if (armed) shape(g, oval(16, 20, 15, 11), `${RED[1]}55`, 0);
  for (const spike of ["M7 23 3.5 17l7.5 3z", "m25 23 3.5-6-7.5 3z"]) shape(g, spike, IRON[2]);
  shape(g, box(12.5, 13, 7, 8, 3.2), armed ? GOLD[2] : RED[1]);
  within(g, "M3 31q0-12.5 13-12.5T29 31z", armed ? RED[1] : GOLD[1], () => {
    line(g, "m4 32 7-13m1 14 7-14m1 14 7-13", INK, 3.2);
  });
});

export const detonator: Sprite = (g) => {
  shape(g, box(14.3, 6, 3.4, 11), STONE[2]);
  shape(g, box(7, 2.5, 18, 5, 2.5), WOOD[1]);
  within(g, box(5, 15, 22, 16, 2.5), RED[1], () => shape(g, box(22.5, 15, 5, 16), RED[0], 0));
  shape(g, "m17.5 17.5-6 6.5h3.5l-1.5 5 6.5-7h-3.7z", GOLD[1], 0.9);
};

export const exit: Sprite = (g) => {
  within(g, "M2 31V15a14 14 0 0 1 28 0v16z", WOOD[1], () => {
    line(g, "M2 22h5m18 0h5M3 11l5 2m21-2-5 2M11 2l2 5m8-5-2 5", WOOD[0], 1.3);
  });
  within(g, "M7 31V15.5a9 9 0 0 1 18 0V31z", GOLD[1], () => {
    shape(g, "M10 32V17a6 6 0 0 1 12 0v15z", GOLD[2], 0);
  });
  shape(g, "M10.5 18H16v-4l6.5 6.2L16 26.5v-4h-5.5z", GREEN[1], 1.3);
};

export const teleport: Sprite = (g) => {
  within(g, oval(16, 16, 12.5, 14.5), PURPLE[1], () => {
    shape(g, oval(16, 16, 9.5, 11.5), PURPLE[0], 0);
    line(g, "M16 16q3-1 2 2.5t-5 1-1-7 8-1.5 1 12-10 1", PURPLE[2], 2);
  });
  glint(g, 26, 6);
};

export const surprise: Sprite = (g) => {
  within(g, box(5, 5, 22, 22, 6), ORANGE[1], () => {
    shape(g, box(4, 23, 24, 5), ORANGE[0], 0);
    shape(g, box(4, 4, 24, 4), ORANGE[2], 0);
  });
  const mark = "M12.2 12.8c0-4.6 7.6-4.6 7.6 0 0 2.6-3.8 2.4-3.8 5m0 4.5v.01";
  line(g, mark, INK, 5);
  line(g, mark, WHITE, 2.7);
};

export const diamond: Sprite = (g) => {
  within(g, "M9.5 6h13l7 8L16 29 2.5 14z", ICE[1], () => {
    shape(g, "M21 14h9L16 30zM16 6l5 8H11z", ICE[0], 0);
    shape(g, "M9 6h7l-5 8H2zM11 14h5v15z", ICE[2], 0);
    line(g, "M2 14h28", `${INK}66`, 0.9);
  });
  glint(g, 25, 6);
};

export const ruby: Sprite = (g) =>
  within(g, "m12 5-5 5v13l5 5h8l5-5V10l-5-5z", RED[1], () => {
    shape(g, "m26 9-5.5 3.5v8L18 23h-4l-3 6h15z", RED[0], 0);
    shape(g, "M11 4h10l-3 6h-4l-2.5 2.5L6 9z", RED[2], 0);
    line(g, "m14.5 16 3-3", WHITE, 1.5);
  });

export const sapphire: Sprite = (g) =>
  within(g, "m16 7 9.5 12L16 28l-9.5-9z", BLUE[1], () => {
    shape(g, "M16 6v14l-11-1z", BLUE[2], 0);
    shape(g, "m16 20 11-1-11 10z", BLUE[0], 0);
  });

export const heart: Sprite = (g) =>
  within(
    g,
    "M16 27.5C7 21 4 17 4 12.5c0-7 9-9 12-2.5 3-6.5 12-4.5 12 2.5 0 4.5-3 8.5-12 15z",
    "#ff6f9c",
    () => {
      shape(g, "M29 9q-2 11-17 15l4 6 14-8z", "#d9437a", 0);
      line(g, "M7.8 13q0-3.5 3-3.7", WHITE, 2);
    },
  );

export const spring: Sprite = (g) => {
  const coil = "M10 26.5 22 23l-12-3.5L22 16l-12-3";
  line(g, coil, INK, 5);
  line(g, coil, STONE[2], 2.2);
  shape(g, box(7, 26, 18, 4, 2), GREEN[1]);
  shape(g, "m16 2.5 10 10H6z", GREEN[1]);
  line(g, "m12 9.7 4-4", GREEN[2], 1.4);
};

export const wing: Sprite = (g) =>
  within(
    g,
    "M26 26c5-9-2-14-9-16L4 4q-2 6 3 9l-3 .5q0 5 6 6l-2 1.5q2 4 8 3 4 5 10 2z",
    WHITE,
    () => {
      shape(g, "M30 17q-6 8-22 3v10h22z", BLUE[2], 0);
      line(g, "m7 13 8 3m-5 3.5 7 .7M23 23q-3-3 0-5", INK, 1.1);
    },
  );

/** One cell of a blast. */
export const flame: Sprite = (g) => {
  const burst = "m16-3 4 8 9-3-2 9 9 5-9 4 3 10-10-3-4 9-4-9-10 3 3-10-9-4 9-5-2-9 9 3z";
  shape(g, burst, ORANGE[1]);
  for (const [scale, colour] of [
    [0.7, GOLD[1]],
    [0.55, WHITE],
  ] as const) {
    g.transform(scale, 0, 0, scale, 16 - 16 * scale, 16 - 16 * scale);
    shape(g, burst, colour, 0);
  }
};

export const smoke: Sprite = (g) =>
  shape(
    g,
    "M9 24a5.5 5.5 0 0 1-1-11 7 7 0 0 1 13-3 6 6 0 0 1 5 10 5 5 0 0 1-8 5 6 6 0 0 1-9-1z",
    STONE[2],
    1.2,
  );

export const spark = sprites((g, colour: string) =>
  shape(g, "M16 9q1 6 7 7-6 1-7 7-1-6-7-7 6-1 7-7z", colour, 1.2),
);
