export const KEYWORDS: string[] =
  'kernel reduce out vout iter shared discard break const continue do else for if return struct typedef while'.split(
    ' ',
  );

export const TYPES: string[] = [
  ...'char uchar short ushort int uint float double fixed shortfixed'
    .split(' ')
    .flatMap((name) => ['', '2', '3', '4'].map((width) => name + width)),
  ...'void bool signed unsigned'.split(' '),
];

export const BUILTINS: string[] =
  `indexof instance instanceInGroup syncGroup push abs acos asin atan atan2 ceil clamp cos cross dot exp exp2 floor fmod frac isfinite isinf
  isnan length lerp log log2 log10 max min normalize pow round rsqrt sign sin sqrt tan tanh`.split(/\s+/);

export const CONSTANTS: string[] = ['true', 'false'];
