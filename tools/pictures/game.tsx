// Writes docs/images/game.svg: a game on the real bundle, as an animation that GitHub plays.
import { writeFileSync } from "node:fs";
import type { JSX } from "preact";
import { render } from "preact-render-to-string";
import { BUTTONS, type Button } from "../../firmware/engine/index.ts";
import { domePaint } from "../../sim/web/simulator/prop/dome-paint.ts";
import { packagePath } from "../../support/package-files.ts";
import { TICK_MS, filmGame, type Frame } from "./game-film.ts";

const PLACES: Readonly<Record<Button, string>> = {
  up: "translate(50 22)",
  left: "translate(22 50)",
  right: "translate(78 50)",
  down: "translate(50 78)",
  stumble: "translate(50 50) scale(0.875)",
};

const film = filmGame();
const keyframes: string[] = [];

/** A style that gives `property` its value in each frame in turn. */
function animated(property: string, css: (frame: Frame) => string): string {
  const frames = film
    .map((frame, i) => [((100 * i) / film.length).toFixed(2), css(frame)])
    .filter(([, value], i, all) => value !== all[i - 1]?.[1]);
  const [[, first], [, last]] = [frames[0], frames[frames.length - 1]];
  const rules = [...frames, ["100", last]].map(([at, value]) => `${at}%{${property}:${value}}`);
  const name = `a${keyframes.length}`;
  keyframes.push(`@keyframes ${name}{${rules.join("")}}`);
  return `${property}:${first};animation:${name} ${film.length * TICK_MS}ms step-end infinite`;
}

/** A mask that is solid out to `solid`, and gone at the edge. */
function Fade({ id, solid }: { id: string; solid: number }): JSX.Element {
  return (
    <mask id={id} maskContentUnits="objectBoundingBox">
      <radialGradient id={`${id}-fade`}>
        <stop offset={solid} stop-color="#fff" />
        <stop offset={(1 + solid) / 2} stop-color="#555" />
        <stop offset="1" stop-color="#000" />
      </radialGradient>
      <rect width="1" height="1" fill={`url(#${id}-fade)`} />
    </mask>
  );
}

const paint = (button: Button, zone: string): string =>
  animated("fill", ({ lights }) => domePaint(lights[button])[`--${zone}`]);

function Dome({ button }: { button: Button }): JSX.Element {
  const finger = animated("opacity", ({ held }) => (held === button ? "1" : "0"));
  return (
    <g transform={PLACES[button]}>
      <circle r="11.4" fill="#000" stroke="url(#chrome)" stroke-width="1.3" />
      <circle r="10" style={paint(button, "rim")} />
      <circle r="11" mask="url(#wide)" style={paint(button, "body")} />
      <circle r="8" mask="url(#narrow)" style={paint(button, "core")} />
      <ellipse cx="-0.5" cy="-6" rx="5.2" ry="2.8" transform="rotate(-24)" fill="url(#shine)" />
      {button === "stumble" && (
        <text y="1" font-size="2.9" font-weight="700" fill="#000b" text-anchor="middle">
          STUMBLE
        </text>
      )}
      <circle r="13" fill="none" stroke="#fff" stroke-width="0.9" style={finger} />
    </g>
  );
}

function textOf({ caption }: Frame): string {
  const { flash, number, words = "" } = caption ?? {};
  if (flash) return `Flash ${number}: ${flash}, “${words}”`;
  const spoken = words.replace(/\[.*\] ?/, "");
  return spoken && `“${spoken}”`;
}

const captions = [...new Set(film.map(textOf))].filter(Boolean);

const picture = render(
  <>
    <title>A game of Simon Stumbles, of three stages</title>
    <linearGradient id="chrome" x2="1" y2="1">
      {["#f3f4f6", "#3a3b40", "#b9bcc3"].map((color, i) => (
        <stop offset={i / 2} stop-color={color} />
      ))}
    </linearGradient>
    <linearGradient id="shine" x2="0" y2="1">
      <stop stop-color="#fff" stop-opacity="0.65" />
      <stop offset="1" stop-color="#fff" stop-opacity="0" />
    </linearGradient>
    <Fade id="wide" solid={0.65} />
    <Fade id="glow" solid={0.3} />
    <Fade id="narrow" solid={0.15} />
    <rect x="-4" y="-4" width="108" height="114" rx="6" fill="#59381f" />
    <rect width="100" height="106" rx="3" fill="#1c1d21" stroke="#0c0805" stroke-width="0.6" />
    <text x="6" y="10" font-size="4.6" font-weight="700" fill="#e6dcc6">
      SIMON
      <tspan x="6" dy="4.4" font-size="3.3" font-weight="400">
        STUMBLES
      </tspan>
    </text>
    {BUTTONS.map((button) => (
      <circle transform={PLACES[button]} r="22" mask="url(#glow)" style={paint(button, "spill")} />
    ))}
    {BUTTONS.map((button) => (
      <Dome button={button} />
    ))}
    <g transform="translate(50 100.5)" font-size="4.8" fill="#ece8e1" text-anchor="middle">
      {captions.map((text) => (
        <text style={animated("opacity", (now) => (textOf(now) === text ? "1" : "0"))}>{text}</text>
      ))}
    </g>
  </>,
);

const STILL = "@media (prefers-reduced-motion:reduce){*{animation:none!important}}";
writeFileSync(
  packagePath("docs", "images", "game.svg"),
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-4 -4 108 114" width="360" height="380" font-family="Futura, Arial, sans-serif">
<style>${keyframes.join("\n")}${STILL}</style>
${picture}
</svg>
`,
);
