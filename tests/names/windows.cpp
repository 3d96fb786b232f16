// Makes clang write as many forms of MSVC name as it can. It needs no headers.
namespace geo {
struct Vec { int x; double y; int norm() const; virtual int area(); };
union Either { int i; float f; };
template <int N> struct Text { char at[N]; constexpr Text(const char (&s)[N]) { for (int i = 0; i < N; i++) at[i] = s[i]; } };
struct Point { int x; float y; int z[2]; };
struct Named { int Point::*field; int (Vec::*method)() const; const int *at; };
enum class Colour : char { red };
struct Left { virtual int f(); virtual ~Left() {} };
struct Right { virtual int g(); virtual Right *clone(); virtual ~Right() {} int field; };
struct Both : Left, Right { int g() override { return 1; } Both *clone() override { return this; } int own(); };
struct Shared : virtual Right { Shared() {} int g() override { return 2; } int own(); int field2; };
struct Unknown;
int global, table[4];
Point origin;
int plain(int);

template <class... T> int types() { return 0; }
template <auto... V> int values() { return 0; }
template <int &R> int reference() { return R; }
template <Text S> int text() { return 0; }
template <template <class> class T> int templates() { return 0; }
template <class T> using Alias = T *;
template <class T> T variable = T(plain(1));
template <class T> struct Box {
	static inline int member = plain(2);
	Box() {}
	template <class U> Box(U, Box *) {}
	~Box() {}
	template <class U> operator U *() const { return nullptr; }
	explicit operator bool() const { return true; }
	operator const char *() { return ""; }
	operator Vec &() & { throw Vec(); }
	operator Colour() && { return Colour::red; }
	int operator<=>(const Box &) const { return 0; }
	int operator<<(int) { return 0; }
	int operator[](unsigned long long) volatile { return 0; }
	int operator co_await() { return 0; }
	void *operator new[](decltype(sizeof 0)) noexcept { return nullptr; }
	int self(this Box &, int) { return 0; }
	auto deduced() { return 1; }
	template <class U> auto &&forwarded(U &&u) { return u; }
	template <class U> decltype(auto) exact(U u) { return u; }
};
template struct Box<Vec>;
template struct Box<Box<int *const>>;

int operator""_m(unsigned long long) { return 0; }
int __stdcall calls(int (*)(int, ...), void (&)() noexcept, int (Vec::*)() const &, int Vec::*, ...) { return 0; }
int __vectorcall arrays(int (&)[2][300], const char (*)[], int[], int *__restrict, __unaligned int *) { return 0; }
int __fastcall builtins(wchar_t, char8_t, char16_t, char32_t, long double, signed char, decltype(nullptr), bool, bool) { return 0; }
int repeats(Vec, Point, Vec *, Vec &, Vec &&, Either, Colour, Vec, Point, Vec *, _Complex float) { return 0; }
namespace { struct Hidden { static int f(Hidden) { return plain(3); } }; }
struct { int f() { return 0; } } unnamed;
int started = plain(4);

inline int locals(Vec v)
{
	static Box<int> kept;
	thread_local int own = plain(5);
	struct Local { static int f(Local) { return 0; } };
	int (*pointer)(Vec *, Vec *) = [](Vec *, Vec *) { return 0; };
	auto generic = [](auto a) { return [a](auto b) -> decltype(auto) { return a + b; }(1); };
	return Local::f({}) + pointer(&v, &v) + generic(2) + own + types<Local>();
}

extern "C" int guarded()
{
	__try { plain(6); } __finally { plain(7); }
	__try { plain(8); } __except (plain(9)) {}
	return [] { return 0; }();
}

int use()
{
	Both both;
	Shared shared;
	Box<int> box(1.0, nullptr);
	long *converted = box;
	return locals({}) + Hidden::f({}) + unnamed.f() + box.forwarded(1) + box.exact(2) + Box<char>::member +
	       variable<long> + values<&variable<int>>() + templates<Box>() + templates<Alias>() + text<"hi">() +
	       types<>() + types<const int, int[3], int(char), void() const, Vec &&, int (*)() noexcept>() +
	       values<>() + values<0, -1, 1000000LL, 'c', true, Colour::red, nullptr, 1.5f, 2.5>() +
	       values<&global, &plain, &table[1], &origin.y, &Point::x, &Vec::norm, &Vec::area>() +
	       values<&Both::own, &Shared::own, &Shared::field2, (int (Unknown::*)()) nullptr, (int Unknown::*)nullptr>() +
	       values<Point{1, 2, {3, 4}}, Either{.f = 1}, Named{&Point::x, &Vec::norm, &table[2]}, Named{}>() +
	       reference<global>() + reference<origin.x>() + (converted != nullptr);
}
} // namespace geo
