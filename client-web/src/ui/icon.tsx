import type { JSX } from "preact";

/** Strokes in a box of 24 x 24. */
const ICONS = {
  left: "M20 12H5m6-7-7 7 7 7",
  right: "M4 12h15m-6-7 7 7-7 7",
  up: "M12 20V5m-7 6 7-7 7 7",
  down: "M12 4v15m-7-6 7 7 7-7",
  wait: "M7 3h10M7 21h10M8 3c0 6 8 12 8 18M16 3c0 6-8 12-8 18",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 4 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h3",
  restart: "M20 4v5h-5m4.5-.5A8.2 8.2 0 1 0 20 14",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14m8-14v14",
  previous: "M6 5v14M19 5v14l-9-7z",
  next: "M18 5v14M5 5v14l9-7z",
  close: "M6 6l12 12M18 6 6 18",
  check: "m4 13 5 5L20 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  folder: "M3 5h6l2 3h10v11H3z",
  cut: "M3 18a3 3 0 1 0 6 0 3 3 0 1 0-6 0m12 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0m-7-2.5L17 3m-1 12.5L7 3",
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8z",
  rectangle: "M4 6h16v12H4z",
  fill: "M7 3l9 9-7 7-6-6 7-7M3 13h12m5 2c-3 4-1 6 0 6s3-2 0-6",
  eraser: "M20 20H8l-5-5L14 4l7 7-9 9M8 10l7 7",
  select: "M4 7V4h3m4 0h2m4 0h3v3m0 4v2m0 4v3h-3m-4 0h-2m-4 0H4v-3m0-4v-2",
  hand: "M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5m0 13L12 21l-2.5-2.5m-4-9L3 12l2.5 2.5m13-5L21 12l-2.5 2.5",
  grid: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
  menu: "M4 6h16M4 12h16M4 18h16",
  more: "m6 9 6 6 6-6",
  less: "m6 15 6-6 6 6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 3v12m-5-5 5 5 5-5M4 17v3h16v-3",
  upload: "M12 15V3M7 8l5-5 5 5M4 17v3h16v-3",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21c1-8 15-8 16 0",
  people:
    "M5.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2 20c1-7 13-7 14 0m0-15c4 1 4 5 0 6m3 4c2 1 3 3 3 5",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zm8 0a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  pin: "M12 21c-4-5-7-8-7-11a7 7 0 0 1 14 0c0 3-3 6-7 11zm0-11.5v1",
  map: "m3 6 6-2 6 2 6-2v14l-6 2-6-2-6 2zm6-2v14m6-12v14",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  help: "M8 8c0-5 8-5 8 0 0 3-4 3-4 7m0 4.5v.01",
  sound: "M3 9v6h4l5 4V5L7 9zm13 0c2 2 2 4 0 6m3-9c4 4 4 8 0 12",
  mute: "M3 9v6h4l5 4V5L7 9zm13 0 6 6m0-6-6 6",
  sun: "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0m4-10v2m0 16v2M2 12h2m16 0h2M5 5l1.4 1.4m11.2 11.2L19 19M5 19l1.4-1.4M17.6 6.4 19 5",
  moon: "M20 14A8.5 8.5 0 1 1 10 4c-2 7 3 12 10 10z",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zm0 2H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5m-5 4v5m-4 0h8",
  star: "m12 3 2.8 5.9 6.2.8-4.6 4.4 1.2 6.4-5.6-3.1-5.6 3.1 1.2-6.4L3 9.7l6.2-.8z",
  key: "M3 16a4 4 0 1 0 8 0 4 4 0 1 0-8 0m7-3L20 3m-4 4 3 3m-6 0 2 2",
  say: "M4 4h16v12h-8l-5 4v-4H4z",
  leave: "M10 4H4v16h6m5-12 4 4-4 4m-6-4h10",
  heart: "M12 20C5 15 3 12 3 9a4.5 4.5 0 0 1 9-1 4.5 4.5 0 0 1 9 1c0 3-2 6-9 11z",
  shield: "M12 3 4 6v6c0 4 3 7 8 9 5-2 8-5 8-9V6z",
  warning: "M12 3 2 20h20zm0 7v4m0 3v.01",
} as const;

export type IconName = keyof typeof ICONS;

/** One of ours by `name`, or any `path`. It is decoration: label the button that holds it. */
export function Icon(props: { name: IconName } | { path: string }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={"name" in props ? ICONS[props.name] : props.path} />
    </svg>
  );
}

type ButtonProps = {
  icon: IconName;
  label: string;
  onClick: () => void;
  /** Shows the label too. */
  captioned?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
};

export function IconButton({ icon, label, pressed, captioned, ...rest }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      // A click leaves the focus where it was, so that Space does not press this button.
      onMouseDown={(event) => event.preventDefault()}
      {...rest}
      class={`${captioned ? "" : "square"} ${rest.class ?? ""}`}
    >
      <Icon name={icon} />
      {captioned && label}
    </button>
  );
}
