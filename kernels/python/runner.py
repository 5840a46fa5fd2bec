"""Calls the functions of an experiment's script for Weir.

It reads orders as lines of JSON and answers each with one. Arrays come and go as .npy files.
"""

import faulthandler
import gc
import importlib.util
import json
import linecache
import os
import queue
import signal
import sys
import threading
import traceback
import types

FUNCTIONS = ("inputs", "expected", "check")
# Of the copies of the script that are kept beside the one in use.
MOST_INSTANCES = 256
MOST_BYTES = 2**30


class Refusal(Exception):
    """A function gave something that Weir cannot use."""


class Watched(dict):
    """Notes which entries are read. Weir calls a function again only when one of those has changed."""

    def __init__(self, title, entries, read):
        super().__init__(entries)
        self._title, self._read = title, read

    def _note(self, *names):
        self._read.update(f"{self._title}.{name}" for name in names)

    def _all(self):
        self._note(*super().keys())
        return dict(super().items())

    def __getitem__(self, name):
        if name not in self:
            raise KeyError(f"{self._title} has no {name!r}. It has: {', '.join(super().keys()) or 'nothing'}")
        return super().__getitem__(name)

    def __contains__(self, name):
        self._note(name)
        return super().__contains__(name)

    def get(self, name, default=None):
        return self[name] if name in self else default

    def pop(self, name, *default):
        self._note(name)
        return super().pop(name, *default)

    def setdefault(self, name, default=None):
        self._note(name)
        return super().setdefault(name, default)

    def __iter__(self):
        return iter(self._all())

    def __reduce__(self):
        return dict, (self._all(),)

    def items(self):
        return self._all().items()

    def values(self):
        return self._all().values()

    def copy(self):
        return self._all()


class KeptModules:
    """Imports the script's own modules from the texts that the run keeps, whatever is on the disk by now."""

    def __init__(self, folder, texts):
        self.folder, self.texts = folder, texts
        # What has been imported from the texts, with the packages above it.
        self.names = set()

    def find_spec(self, name, path=None, target=None):
        stem = os.path.join(self.folder, *name.split("."))
        for file, places in (os.path.join(stem, "__init__.py"), [stem]), (stem + ".py", None):
            if file in self.texts:
                return importlib.util.spec_from_file_location(name, file, loader=self, submodule_search_locations=places)
        return None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        name, file = module.__spec__.name, module.__spec__.origin
        while name and sys.modules.get(module.__spec__.name) is module:
            self.names.add(name)
            name = name.rpartition(".")[0]
        text = self.texts[file]
        linecache.cache[file] = (len(text), None, text.splitlines(True), file)
        exec(compile(text, file, "exec", dont_inherit=True, optimize=0), module.__dict__)


def bytes_in(modules):
    """About how much their variables hold."""
    waiting, sizes = [vars(module) for module in modules], {}
    while waiting:
        each = waiting.pop()
        if id(each) in sizes or isinstance(each, (type, types.ModuleType, types.FunctionType)):
            continue
        sizes[id(each)] = sys.getsizeof(each, 0)
        waiting += [each.base] if isinstance(each, sys.modules["numpy"].ndarray) else gc.get_referents(each)
    return sum(sizes.values())


class Instances:
    """Copies of the script and its own modules, so that the variables of one problem never meet another's outputs."""

    def __init__(self, file, texts):
        self.file, self.loader = file, KeptModules(os.path.dirname(file), texts)
        # Those not in use, by number and oldest first: the script, its entries of sys.modules, and their bytes.
        self.kept, self.number, self.script = {}, None, None

    def numbers(self):
        return list(self.kept) + ([self.number] if self.script else [])

    def enter(self, number, is_fresh):
        """Gives the script of that number, loaded anew if it is not kept."""
        if number != self.number or is_fresh or not self.script:
            self.put_aside()
            if is_fresh:
                self.kept.pop(number, None)
            self.number = number
            self.script, modules, _ = self.kept.pop(number, (None, {}, 0))
            sys.modules.update(modules)
            self.make_room()
            self.script = self.script or self.load()
        return self.script

    def put_aside(self):
        modules = {name: sys.modules.pop(name) for name in self.loader.names if name in sys.modules}
        if self.script:
            self.kept[self.number] = self.script, modules, bytes_in([self.script, *modules.values()])

    def make_room(self):
        while len(self.kept) > MOST_INSTANCES or sum(size for _, _, size in self.kept.values()) > MOST_BYTES:
            del self.kept[next(iter(self.kept))]
            # A module and its functions refer to each other.
            gc.collect()

    def load(self):
        if self.loader not in sys.meta_path:
            sys.meta_path.insert(0, self.loader)
            sys.path.insert(0, self.loader.folder)
        sys.argv = [self.file]
        name = os.path.splitext(os.path.basename(self.file))[0]
        spec = importlib.util.spec_from_file_location(name, self.file, loader=self.loader)
        module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(name, module)
        self.loader.exec_module(module)
        return module


def array_in(np, path, is_padded, like):
    """In the kernel's type. One that came from inputs() has its own shape again, and is complex or boolean if it was."""
    array = np.load(path)
    if is_padded and not (like and array.size == np.prod(like["shape"])):
        array = np.ascontiguousarray(array[..., :3])
    if not like or array.dtype.names:
        return array
    if like["kind"] == "c" and array.dtype.kind != "c":
        pairs = array.reshape(-1, 2)
        array = pairs[:, 0] + 1j * pairs[:, 1]
    if like["kind"] == "b":
        array = array.astype(bool)
    if array.size == np.prod(like["shape"]):
        array = array.reshape(like["shape"])
    return array


def arguments_of(np, order, read):
    groups = {"case": {}, "inputs": {}, "outputs": {}}
    for key, text in order["values"].items():
        group, name = key.split(".", 1)
        form = order["arrays"].get(key)
        if form is None:
            groups[group][name] = json.loads(text)
        else:
            groups[group][name] = array_in(np, order["files"][key], form.get("isPadded"), form.get("like"))
    count = FUNCTIONS.index(order["call"]) + 1
    return [Watched(title, entries, read) for title, entries in groups.items()][:count]


def saved(np, call, given, stem):
    if not hasattr(given, "keys"):
        raise Refusal(f'{call}() must return a dict by parameter name, such as {{"x": x}}, not {type(given).__name__}.')
    arrays = {}
    for number, name in enumerate(given.keys()):
        if not isinstance(name, str):
            raise Refusal(f"{call}() returned the key {name!r}. Keys are the names of parameters.")
        value = given[name]
        try:
            array = np.asarray(value)
        except Exception as error:
            raise Refusal(f"{name} from {call}() is no array: {error}") from None
        if array.dtype.hasobject or not (array.dtype.kind in "biufc" or array.dtype.names):
            what = f"an array of {array.dtype}" if isinstance(value, np.ndarray) else type(value).__name__
            raise Refusal(f"{name} from {call}() is {what}. Give a dense array, or a number of up to 64 bits.")
        if array.dtype.type in (np.longdouble, np.clongdouble):
            array = array.astype(complex if array.dtype.kind == "c" else float)
        path = f"{stem}-{number}.npy"
        np.save(path, np.asarray(array, order="C"))
        arrays[name] = {"path": path, "shape": array.shape, "kind": array.dtype.kind}
    return arrays


def require_passed(np, verdict):
    """`return np.allclose(a, b)` is an easy slip for `assert`, and must not pass every kernel."""
    if verdict is None:
        return
    if np.asarray(verdict, order="C").dtype != bool:
        raise Refusal(f"check() returned {type(verdict).__name__}. Use assert, or return True or False.")
    if not np.all(verdict):
        raise AssertionError("check() returned False")


def failure_of(error, file, texts, function):
    """At the last line of the user's own files that it passed through."""
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    start = getattr(function, "__code__", None)
    places = [(file, 1)] + ([(start.co_filename, start.co_firstlineno)] if start else []) + frames
    detail = str(error).strip()
    if isinstance(error, SyntaxError):
        places.append((error.filename, error.lineno or 1))
        detail = error.msg
    elif isinstance(error, KeyError) and " " in detail:
        detail = str(error.args[0])
    elif isinstance(error, SystemExit):
        detail = f"the script called exit({'' if error.code is None else repr(error.code)})"
    place, line = [each for each in places if each[0] in texts][-1]
    if isinstance(error, Refusal):
        return {"file": place, "line": line, "message": detail}
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    if trace:
        traceback.print_exception(type(error), error, trace)
    detail = detail or linecache.getline(place, line).strip()
    return {"file": place, "line": line, "message": f"{type(error).__name__}: {detail}"}


def listen(lines, orders):
    """Ends this process and its children when Weir has gone, even in the middle of a function."""
    for line in lines:
        orders.put(json.loads(line))
    if hasattr(os, "killpg"):
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def main():
    # The script's own input is empty, and what it prints goes to the other pipe.
    lines, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable()
    orders = queue.Queue()
    threading.Thread(target=listen, args=(lines, orders), daemon=True).start()

    def answer(reply):
        print("\nweir:" + json.dumps(reply), file=answers, flush=True)

    script = orders.get()
    file, texts = script["file"], script["texts"]
    instances = Instances(file, texts)
    while True:
        order, read, function, reply = orders.get(), set(), None, {"arrays": {}}
        call = order["call"]
        try:
            import numpy as np
        except ImportError as error:
            answer({**reply, "noNumPy": str(error).strip().splitlines()[0]})
            continue
        # Its thread is not Python's, so it also tells where a call into C hangs.
        faulthandler.dump_traceback_later(min(order["seconds"], 2e6), exit=True)
        try:
            module = instances.enter(order["instance"], order.get("isFresh"))
            reply["defines"] = [name for name in FUNCTIONS if callable(getattr(module, name, None))]
            if not reply["defines"]:
                raise Refusal("Define inputs(case), expected(case, inputs) or check(case, inputs, outputs).")
            if call in reply["defines"]:
                function = getattr(module, call)
                given = function(*arguments_of(np, order, read))
                if call == "check":
                    require_passed(np, given)
                else:
                    reply["arrays"] = saved(np, call, given, order["stem"])
                reply["line"] = getattr(getattr(function, "__code__", None), "co_firstlineno", 1)
        except BaseException as error:
            is_wrong = function is not None and call == "check" and isinstance(error, AssertionError)
            reply["failure"] = {**failure_of(error, file, texts, function), "isWrong": is_wrong}
        faulthandler.cancel_dump_traceback_later()
        answer({**reply, "seen": sorted(read), "instances": instances.numbers()})


if __name__ == "__main__":
    main()
