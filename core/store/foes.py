"""The table of foes."""

from peewee import BooleanField, IntegerField, TextField

from core.store.models import JsonField, Row, _part_of


class Foe(Row):
    """Someone whom the players fight. Wounds fill their health as ticks fill a clock."""

    game = IntegerField(constraints=_part_of("game"))
    number = IntegerField()
    fight = IntegerField()  # its scene's number
    against: JsonField[list[int]] = JsonField(list[int], default=list)  # seats; none is everyone
    name = TextField()
    size = IntegerField()  # their health when unhurt
    filled = IntegerField(default=0)  # how much of it is lost
    die = IntegerField(default=0)  # its sides; 0 if none was given
    armour = IntegerField(default=0)
    hidden = BooleanField(default=False)  # players are told words, and neither health nor armour
    gone = BooleanField(default=False)  # removed, or its fight is over; old rolls still name it

    class Meta:
        indexes = ((("game", "number"), True), (("game", "gone"), False))

    @property
    def health(self) -> int:
        return self.size - self.filled
