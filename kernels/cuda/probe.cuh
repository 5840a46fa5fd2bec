// Follows a .cu source, to learn what its kernels' typedefs stand for.

// The type of a kernel's I-th parameter, or of what that points to.
template <class T> struct weir_bare { typedef T type; };
template <class T> struct weir_bare<const T> : weir_bare<T> {};
template <class T> struct weir_bare<volatile T> : weir_bare<T> {};
template <class T> struct weir_bare<const volatile T> : weir_bare<T> {};
template <class T> struct weir_bare<T *> : weir_bare<T> {};
template <> struct weir_bare<void> { typedef unsigned char type; };
template <> struct weir_bare<bool> { typedef unsigned char type; };
template <> struct weir_bare<signed char> { typedef char type; };
#ifdef __LP64__
template <> struct weir_bare<long> { typedef long long type; };
template <> struct weir_bare<unsigned long> { typedef unsigned long long type; };
#endif

template <int I, class Kernel> struct weir_value;
template <class A, class... Rest> struct weir_value<0, void (*)(A, Rest...)> : weir_bare<A> {};
template <int I, class A, class... Rest> struct weir_value<I, void (*)(A, Rest...)> : weir_value<I - 1, void (*)(Rest...)> {};

template <class A, class B> struct weir_alike { enum { holds = 0 }; };
template <class A> struct weir_alike<A, A> { enum { holds = 1 }; };
