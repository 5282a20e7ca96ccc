// The names over other settlers. Those that would overlap become one row of initials.

import { playerColour } from "../board/palette";
import type { Pen } from "../board/pen";
import type { Pos } from "../generated/engine";

export type Named = { name: string; colour: number; at: Pos };
/** Its middle and its width are in cells. */
export type Tag = { members: Named[]; x: number; y: number; width: number };

/** In cells. No letter is wider than `letter`, but most are much narrower. */
const SIZE = { height: 0.36, letter: 0.24, initial: 0.34 };
const LONGEST_NAME = 10;

export function layOutTags(settlers: Named[]): Tag[] {
  const tags: Tag[] = [];
  for (const settler of settlers) {
    let tag = tagOf([settler]);
    for (let other = overlapping(tags, tag); other; other = overlapping(tags, tag)) {
      tags.splice(tags.indexOf(other), 1);
      tag = tagOf([...other.members, ...tag.members]);
    }
    tags.push(tag);
  }
  return tags;
}

export function drawTags(pen: Pen, settlers: Named[]): void {
  for (const { members, x, y, width } of layOutTags(settlers)) {
    members.forEach(({ name, colour }, index) => {
      const text = lettersOf(name).slice(0, members.length > 1 ? 1 : undefined);
      const middle = x + (index + 0.5 - members.length / 2) * (width / members.length);
      pen.write(text.join(""), middle, y, SIZE.height, playerColour(colour));
    });
  }
}

function lettersOf(name: string): string[] {
  return [...name].slice(0, LONGEST_NAME);
}

function tagOf(members: Named[]): Tag {
  const widths = members.map(({ name }) =>
    members.length > 1 ? SIZE.initial : lettersOf(name).length * SIZE.letter,
  );
  return {
    members,
    x: members.reduce((sum, { at }) => sum + at[0] + 0.5, 0) / members.length,
    y: Math.min(...members.map(({ at }) => at[1])) - 0.34,
    width: widths.reduce((sum, width) => sum + width),
  };
}

function overlapping(tags: Tag[], { x, y, width }: Tag): Tag | undefined {
  return tags.find(
    (tag) => Math.abs(tag.y - y) < SIZE.height && Math.abs(tag.x - x) < (tag.width + width) / 2,
  );
}
