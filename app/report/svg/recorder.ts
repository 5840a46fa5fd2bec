import type { Pen } from '../../present/charts/parts/pen.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { textWidth } from './text-width.ts';

const ANCHORS: Record<string, string> = { center: 'middle', right: 'end', end: 'end' };
/** In ems, down to the alphabetic baseline. */
const BASELINES: Record<string, number> = { top: 0.8, middle: 0.35, bottom: -0.2 };

/** What `save` and `restore` keep. */
class State {
  fillStyle = '#000';
  strokeStyle = '#000';
  globalAlpha = 1;
  lineWidth = 1;
  lineCap = 'butt';
  font = '12px sans-serif';
  textAlign = 'left';
  textBaseline = 'alphabetic';
  imageSmoothingEnabled = true;
  protected dashes: number[] = [];
  protected origin = { x: 0, y: 0, angle: 0 };
}

const STATE_KEYS = Object.keys(new State()) as (keyof State)[];

const attribute = (name: string, value: Content): Content => value && markup` ${name}="${value}"`;

/**
 * A canvas's 2-D context that writes SVG. It has only what chart.js and `Pen` call. The libraries that do this in full
 * need a DOM.
 */
export class SvgRecorder extends State implements Pen {
  readonly canvas: { width: number; height: number; getContext: () => SvgRecorder };
  readonly shapes: Markup[] = [];
  private readonly saved: object[] = [];
  private path: Markup[] = [];

  constructor(width: number, height: number) {
    super();
    this.canvas = { width, height, getContext: () => this };
  }

  save(): void {
    this.saved.push(Object.fromEntries(STATE_KEYS.map((key) => [key, this[key]])));
  }

  restore(): void {
    Object.assign(this, this.saved.pop());
  }

  setLineDash(dashes: number[]): void {
    this.dashes = dashes;
  }

  translate(x: number, y: number): void {
    this.origin = { ...this.origin, ...this.placed(x, y) };
  }

  rotate(angle: number): void {
    this.origin = { ...this.origin, angle: this.origin.angle + angle };
  }

  // A chart is drawn once, at its own size, and its axes hold all its data.
  setTransform(): void {}
  resetTransform(): void {}
  clearRect(): void {}
  clip(): void {}

  beginPath(): void {
    this.path = [];
  }

  closePath(): void {
    this.path.push(markup`Z`);
  }

  moveTo(x: number, y: number): void {
    this.path.push(markup`M${x} ${y}`);
  }

  lineTo(x: number, y: number): void {
    this.path.push(markup`${this.path.length > 0 ? 'L' : 'M'}${x} ${y}`);
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.path.push(markup`M${x} ${y}H${x + width}V${y + height}H${x}Z`);
  }

  arc(x: number, y: number, radius: number, from: number, to: number, isAnticlockwise = false): void {
    const at = (angle: number): [number, number] => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    this.lineTo(...at(from));
    // An SVG arc cannot end where it starts, so a circle takes several.
    const ends = Math.abs(to - from) < 2 * Math.PI ? [to] : [1, 2, 3, 4].map((turn) => from + (turn * Math.PI) / 2);
    for (const [endX, endY] of radius > 0 ? ends.map(at) : []) {
      this.path.push(markup`A${radius} ${radius} 0 0 ${isAnticlockwise ? 0 : 1} ${endX} ${endY}`);
    }
  }

  fill(): void {
    this.add(this.fillStyle, markup`<path d="${this.path}" fill="${this.fillStyle}"${this.opacity}/>`);
  }

  stroke(): void {
    const style = [
      attribute('stroke-width', this.lineWidth !== 1 && this.lineWidth),
      attribute('stroke-linecap', this.lineCap !== 'butt' && this.lineCap),
      attribute('stroke-dasharray', this.dashes.join(' ')),
    ];
    this.add(this.strokeStyle, markup`<path d="${this.path}" stroke="${this.strokeStyle}"${style}${this.opacity}/>`);
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
  }

  measureText(text: string): { width: number } {
    return { width: textWidth(String(text), this.typeface.size, this.typeface.isBold) };
  }

  fillText(text: string, left: number, top: number, maxWidth = Infinity): void {
    if (!text) return;
    const { size, isBold } = this.typeface;
    const { x, y } = this.placed(left, top + size * (BASELINES[this.textBaseline] ?? 0));
    const degrees = (this.origin.angle * 180) / Math.PI;
    const style = [
      attribute('font-size', size),
      attribute('font-weight', isBold && 600),
      attribute('text-anchor', ANCHORS[this.textAlign]),
      attribute('transform', degrees !== 0 && markup`rotate(${degrees} ${x} ${y})`),
      this.measureText(text).width > maxWidth && markup` textLength="${maxWidth}" lengthAdjust="spacingAndGlyphs"`,
    ];
    this.add(this.fillStyle, markup`<text x="${x}" y="${y}" fill="${this.fillStyle}"${style}>${text}</text>`);
  }

  drawImage(url: string, x: number, y: number, width: number, height: number): void {
    this.shapes.push(
      markup`<image x="${x}" y="${y}" width="${width}" height="${height}" preserveAspectRatio="none" href="${url}"/>`,
    );
  }

  private add(colour: string, shape: Markup): void {
    if (colour !== 'transparent') this.shapes.push(shape);
  }

  private placed(x: number, y: number): { x: number; y: number } {
    const [cos, sin] = [Math.cos(this.origin.angle), Math.sin(this.origin.angle)];
    return { x: this.origin.x + x * cos - y * sin, y: this.origin.y + x * sin + y * cos };
  }

  private get opacity(): Content {
    return attribute('opacity', this.globalAlpha < 1 && String(this.globalAlpha));
  }

  private get typeface(): { size: number; isBold: boolean } {
    const [, weight, size] = /(?:(\d+) )?([\d.]+)px/.exec(this.font) ?? [];
    return { size: Number(size), isBold: Number(weight) > 500 };
  }
}
