// The terms that a kernel's arrays may be shaped by, as the names of its macros and parameters suggest them.
import type { KernelAnalysis } from './kernel-analysis.ts';
import { axisOf, roleOf, type Role } from './roles.ts';

/** Of one role. Shapes are made of pairs of them. */
export const MAX_NAMES = 6;

export class ShapeTerms {
  private readonly analysis: KernelAnalysis;

  constructor(analysis: KernelAnalysis) {
    this.analysis = analysis;
  }

  macros(): string[] {
    return this.analysis.macros.filter(({ isUsed }) => isUsed).map(({ name }) => name);
  }

  named(role: Role): string[] {
    const knobs = this.analysis.knobs.filter((knob) => knob.role === role).map(({ name }) => name);
    return [...knobs, ...this.macros().filter((name) => roleOf(name) === role)].slice(0, MAX_NAMES);
  }

  halos(): string[] {
    const [windows, radii] = [this.named('window'), this.named('radius')];
    return [...radii.map((name) => `2 * ${name}`), ...windows.map((name) => `${name} - 1`), ...radii];
  }

  /** Of macros whose names say nothing. */
  otherHalos(): string[] {
    const names = [...this.named('other'), ...this.named('size'), ...this.named('offset')];
    return names
      .filter((name) => !this.analysis.sizes.includes(name))
      .flatMap((name) => [`2 * ${name}`, `${name} - 1`, name]);
  }

  sides(): string[] {
    return [...this.named('window'), ...this.named('radius').map((name) => `2 * ${name} + 1`)];
  }

  /** The shapes that a filter may have. */
  windows(): string[][] {
    const sides = this.sides();
    const along = (axis: number): string | undefined =>
      sides.find((side) => axisOf(side.replace(/^2 \* | \+ 1$/g, '')) === axis);
    const [across, down] = [along(0), along(1)];
    const others = this.macros().filter((name) => roleOf(name) !== 'group' && roleOf(name) !== 'items');
    const squares = [...sides, ...others, ...others.map((name) => `2 * ${name} + 1`)].flatMap((side) => [
      [side],
      [side, side],
      [side, side, side],
    ]);
    const stacked = this.analysis.knobs
      .slice(0, MAX_NAMES)
      .flatMap(({ name }) => sides.map((side) => [name, side, side]));
    return [...(across && down ? [[down, across]] : []), ...squares, ...stacked];
  }
}
