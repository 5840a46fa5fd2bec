import { evaluate, isTrue } from '../../expression/index.ts';
import { withoutComments } from './comments.ts';

const MAX_EXPANSIONS = 8;
const MAX_LINE_LENGTH = 10_000;

function expand(text: string, macros: Map<string, string>): string {
  for (let round = 0; round < MAX_EXPANSIONS && text.length < MAX_LINE_LENGTH; round++) {
    const next = text.replace(/\b[A-Za-z_]\w*/g, (word) => macros.get(word) ?? word);
    if (next === text) break;
    text = next;
  }
  return text;
}

function holds(directive: string, operand: string, macros: Map<string, string>): boolean {
  if (directive.endsWith('def')) return macros.has(operand.trim()) === (directive === 'ifdef');
  const tested = operand.replace(/defined\s*(?:\(\s*(\w+)\s*\)|(\w+))/g, (_, a?: string, b?: string) =>
    String(Number(macros.has(a ?? b ?? ''))),
  );
  try {
    return isTrue(evaluate(expand(tested, macros).replace(/\b[A-Za-z_]\w*/g, '0')));
  } catch {
    return false;
  }
}

/**
 * A guess at what the compiler will see: conditionals are decided, and plain macros and typedefs are replaced.
 * It serves proposals and forms. A run asks the compiler.
 */
export function roughlyPreprocessed(source: string, defines: Record<string, string> = {}): string {
  const macros = new Map(Object.entries({ __OPENCL_VERSION__: '120', cl_khr_fp64: '1', ...defines }));
  const open: { isActive: boolean; wasTaken: boolean }[] = [];
  const kept: string[] = [];
  for (const line of withoutComments(source).replaceAll('\\\n', ' ').split('\n')) {
    const [, directive = '', operand = ''] = /^\s*#\s*(\w+)(.*)$/.exec(line) ?? [];
    if (directive.startsWith('if')) open.push({ isActive: false, wasTaken: false });
    const inner = open.at(-1);
    if (inner && /^(if|el)/.test(directive)) {
      inner.isActive = !inner.wasTaken && (directive === 'else' || holds(directive, operand, macros));
      inner.wasTaken ||= inner.isActive;
    } else if (directive === 'endif') open.pop();
    else if (open.every(({ isActive }) => isActive)) {
      const macro = directive === 'define' && /^\s*(\w+)(?:\s(.*))?$/.exec(operand);
      const alias = !directive && /^\s*typedef\s+([\w\s*]+[\s*])(\w+)\s*;/.exec(line);
      if (macro) macros.set(macro[1], macro[2]?.trim() ?? '');
      else if (alias && !/\b(struct|union|enum)\b/.test(alias[1])) macros.set(alias[2], alias[1]);
      else if (directive === 'undef') macros.delete(operand.trim());
      else if (!directive) kept.push(expand(line, macros));
    }
  }
  return kept.join('\n');
}
