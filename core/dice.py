"""The one source of chance. It is handed to the rules, so tests can hand in their own."""

import secrets


class Dice:
    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1

    def pool(self, count: int, sides: int = 6) -> list[int]:
        return [self.roll(sides) for _ in range(count)]

    def chain(self, sides: int) -> list[int]:
        """An exploding die: every face, up to the first that isn't the top one."""
        faces = [self.roll(sides)]
        while faces[-1] == sides:
            faces.append(self.roll(sides))
        return faces
