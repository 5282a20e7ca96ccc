import { expect, test } from "vitest";
import { cameraOn, cellSize, glide, windowAround } from "./camera";

const BOARD = { width: 100, height: 60 };
const WINDOW = [1, 1, 25, 17];

test("a phone crops to cells of at least 24 px, unless it is told to show all", () => {
  const phone = { width: 360, height: 420 };
  expect(cellSize(phone, WINDOW, false)).toBeGreaterThanOrEqual(24);
  expect(cellSize(phone, WINDOW, true)).toBe(360 / 25);
});

test("a board of up to 16 x 14 is whole on any screen", () => {
  for (const canvas of [
    { width: 320, height: 330 },
    { width: 328, height: 270 },
    { width: 968, height: 560 },
  ]) {
    const cell = cellSize(canvas, [1, 1, 16, 14], false);
    expect([16 * cell <= canvas.width, 14 * cell <= canvas.height]).toEqual([true, true]);
  }
  expect(cellSize({ width: 320, height: 330 }, [1, 1, 17, 14], false)).toBeGreaterThanOrEqual(24);
});

test("wherever the player is, a large canvas holds his window and a small one holds him", () => {
  for (let column = 1; column <= BOARD.width; column++) {
    const window = windowAround([column, 30], WINDOW, BOARD);
    const wide = cameraOn({ width: 31, height: 17 }, window, [column, 30]);
    expect(wide.x - 15.5).toBeLessThanOrEqual(window[0]);
    expect(wide.x + 15.5).toBeGreaterThanOrEqual(window[0] + 25);
    const narrow = cameraOn({ width: 13, height: 15 }, window, [column, 30]);
    expect(Math.abs(narrow.x - column - 0.5)).toBeLessThanOrEqual(6);
    expect(Math.abs(narrow.x - window[0] - 12.5)).toBeLessThanOrEqual(6);
  }
});

test("the camera comes to rest within a second", () => {
  const goal = { x: 20, y: 9, left: 8, top: 1 };
  let camera = glide({ x: 10, y: 9, left: 1, top: 1 }, goal, 16);
  expect(camera.x).toBeLessThan(12);
  for (let frames = 0; frames < 60; frames++) camera = glide(camera, goal, 16);
  expect(camera).toBe(goal);
});
