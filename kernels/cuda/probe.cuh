// Follows a .cu source, to learn the types of its kernels' parameters. The source's macros, such as T or N, are still
// defined here, so every name has a prefix.
#ifndef WEIR_PROBE
#define WEIR_PROBE

// A type without its qualifiers, stars and extents.
template <class weir_T> struct weir_bare { typedef weir_T weir_type; };
template <class weir_T> struct weir_bare<const weir_T> : weir_bare<weir_T> {};
template <class weir_T> struct weir_bare<volatile weir_T> : weir_bare<weir_T> {};
template <class weir_T> struct weir_bare<const volatile weir_T> : weir_bare<weir_T> {};
template <class weir_T> struct weir_bare<weir_T *> : weir_bare<weir_T> {};
template <class weir_T, size_t weir_N> struct weir_bare<weir_T[weir_N]> : weir_bare<weir_T> {};
template <class weir_T, size_t weir_N> struct weir_bare<const weir_T[weir_N]> : weir_bare<weir_T> {};
template <> struct weir_bare<void> { typedef unsigned char weir_type; };
template <> struct weir_bare<bool> { typedef unsigned char weir_type; };
template <> struct weir_bare<signed char> { typedef char weir_type; };
template <bool weir_isWide> struct weir_long { typedef long long weir_signed; typedef unsigned long long weir_unsigned; };
template <> struct weir_long<false> { typedef int weir_signed; typedef unsigned weir_unsigned; };
template <> struct weir_bare<long> { typedef weir_long<sizeof(long) == 8>::weir_signed weir_type; };
template <> struct weir_bare<unsigned long> { typedef weir_long<sizeof(long) == 8>::weir_unsigned weir_type; };

// The same of a kernel's I-th parameter.
template <int weir_I, class weir_Kernel> struct weir_value { enum { weir_exists = 0 }; typedef void weir_whole; typedef void weir_type; };
template <class weir_A, class... weir_Rest> struct weir_value<0, void (*)(weir_A, weir_Rest...)> : weir_bare<weir_A> {
  enum { weir_exists = 1 };
  typedef weir_A weir_whole;
};
template <int weir_I, class weir_A, class... weir_Rest>
struct weir_value<weir_I, void (*)(weir_A, weir_Rest...)> : weir_value<weir_I - 1, void (*)(weir_Rest...)> {};

template <class weir_A, class weir_B> struct weir_alike { enum { weir_holds = 0 }; };
template <class weir_A> struct weir_alike<weir_A, weir_A> { enum { weir_holds = 1 }; };

// Weir specialises this for each type that it knows. An enum is its integer.
template <class weir_T, bool weir_isEnum = __is_enum(weir_T)> struct weir_code { enum { weir_is = 0 }; };
template <class weir_T> struct weir_code<weir_T, true> : weir_code<typename weir_bare<__underlying_type(weir_T)>::weir_type> {};

template <class weir_T> struct weir_pointer { enum { weir_is = 0 }; };
template <class weir_T> struct weir_pointer<weir_T *> { enum { weir_is = 2 }; };
template <class weir_T> struct weir_pointer<const weir_T *> { enum { weir_is = 2 + 4 }; };

// All of it as one number.
template <int weir_I, class weir_Kernel> struct weir_fact {
  typedef weir_value<weir_I, weir_Kernel> weir_V;
  enum {
    weir_is = (int)weir_V::weir_exists + (int)weir_pointer<typename weir_V::weir_whole>::weir_is +
              (int)weir_code<typename weir_V::weir_type>::weir_is
  };
};

#endif
