// Options that Weir adds to a build for its own sake, and that a user's own build must not get.

/** A program must be built with this for its kernels' parameters to be known. It changes no code. */
export const PARAMETER_INFO_OPTION = '-cl-kernel-arg-info';
/** The source is CUDA C++. */
export const CUDA_SOURCE_OPTION = '-x=cu';
/** Followed by a template's instance or an overload, which is built only if it is named. */
export const CUDA_KERNEL_OPTION = '-kernel=';

export const isWeirsOwn = (option: string): boolean =>
  [PARAMETER_INFO_OPTION, CUDA_SOURCE_OPTION].includes(option) || option.startsWith(CUDA_KERNEL_OPTION);
