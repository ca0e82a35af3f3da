"""A real pseudo-terminal with a program in it."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios

import pyte

from support.games import wait_until


class Terminal:
    def __init__(self, command, size=(80, 24), environment=None):
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self.raw = b""
        self.descriptor, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=child,
            stdout=child,
            stderr=child,
            env=os.environ | (environment or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child)

    @property
    def lines(self):
        while select.select([self.descriptor], [], [], 0)[0]:
            try:
                data = os.read(self.descriptor, 65536)
            except OSError:
                break
            if not data:
                break
            self.raw += data
            self._stream.feed(data)
        return self._screen.display

    @property
    def text_at_cursor(self):
        return self.lines[self._screen.cursor.y][self._screen.cursor.x :]

    def clear(self):
        """Forget what is shown, as when a shell has written over it."""
        assert self.lines
        self._screen.reset()

    def wait_for(self, text):
        try:
            wait_until(lambda: text in "\n".join(self.lines), repr(text))
        except AssertionError as error:
            raise AssertionError("\n".join([str(error), *self.lines])) from None

    def is_raw(self):
        return not termios.tcgetattr(self.descriptor)[3] & termios.ICANON

    def send(self, text):
        os.write(self.descriptor, text.encode())

    def exit_code(self):
        wait_until(lambda: self.lines and self.process.poll() is not None, "the exit")
        return self.process.returncode

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.descriptor)


def mouse(code, point, ending="M"):
    return f"\x1b[<{code};{point[0] + 1};{point[1] + 1}{ending}"


def tap(point):
    return mouse(0, point) + mouse(0, point, "m")


def drag(start, end):
    return mouse(0, start) + mouse(32, end) + mouse(0, end, "m")
