// Finds the variables that outlive a launch. Weir restores buffers between samples, but cannot reach these.
import type { Declaration } from '../../c/declarations.ts';
import { attempt, has, type Token } from '../../c/tokens.ts';
import { likelyUnit, type Unit } from '../../c/unit.ts';
import { OPENCL_C, type SourceLanguage } from '../../plan/language.ts';

/** Only later versions of OpenCL C have such variables, and a source may ask before it declares one. */
const OPENCL_3 = {
  __OPENCL_VERSION__: '300',
  __OPENCL_C_VERSION__: '300',
  __opencl_c_program_scope_global_variables: '1',
};
const NO_VARIABLE = /^(typedef|using|friend|namespace)$/;
const CANNOT_CHANGE = /^(const|constant|__constant|sampler_t)$/;
const NEVER_STATE = /^(constexpr|__constant__|__shared__|__local|local)$/;

function isState({ type, scope, function: isFunction }: Declaration, { deviceWords }: SourceLanguage): boolean {
  if (isFunction || type.length === 0 || has(type, NO_VARIABLE) || has(type, NEVER_STATE)) return false;
  // What stands before a star qualifies the target, not the pointer.
  const star = type.findLastIndex(({ text }) => text === '*');
  if (has(type.slice(star + 1), CANNOT_CHANGE)) return false;
  return scope === null ? has(type, /^static$/) : !deviceWords || has(type, deviceWords);
}

/** The names of mutable variables of program scope or static duration. */
export function stateVariables(source: string, macros: Record<string, string>, language: SourceLanguage): Token[] {
  const unit = attempt(() =>
    likelyUnit(source, { ...(language === OPENCL_C && OPENCL_3), ...macros }, language.macros),
  );
  return unit ? stateVariablesIn(unit, language) : [];
}

export function stateVariablesIn({ declarations: all }: Unit, language: SourceLanguage): Token[] {
  const ofHost = language.deviceWords
    ? all.filter((each) => each.function?.body && each.scope !== null && !has(each.type, /^__(device|global)__$/))
    : [];
  const isHosts = ({ start }: Declaration): boolean => ofHost.some((host) => host.start < start && start < host.end);
  return all.flatMap((each) => (each.name && isState(each, language) && !isHosts(each) ? each.name : []));
}
