"""The hit dice behind the maximum PG: rolled, typed in, or replaced by a total from paper."""

from swdesk.rules import health, hit_dice
from swdesk.text import read_integer
from swdesk_ui.subject import Editor, Subject
from swdesk_ui.widgets.basics import STRETCH, Label, button, column, form, row
from swdesk_ui.widgets.fields import Field


class HitDiceEditor(Editor):
    """With `kept`, only the dice after that many can change, and the total is not asked for."""

    def __init__(self, subject: Subject, kept: int | None = None) -> None:
        super().__init__(subject)
        self._kept = kept
        self.faces = Field("Caras de los dados de golpe", self._enter_faces, figure=True)
        self.roll = button("Tirar otra vez", self._roll)
        self.total = Field("PG máximos", self._enter_total, figure=True)
        self.sum = Label(role="muted", wrap=True)
        fields = form(("Dados" if kept is None else "Dado nuevo", row(self.faces, self.roll)))
        if kept is None:
            fields.addRow("PG máximos", self.total)
        self.setLayout(column(fields, self.sum, *([STRETCH] if kept is None else [])))

    def refresh(self) -> None:
        track, most = self.character.track, self.subject.numbers.max_hit_points
        faces = track.hit_dice[self._kept :]
        self.faces.show_value(" ".join(map(str, faces)))
        rollable = self._kept is None or bool(faces)
        self.faces.setPlaceholderText("Solo se sabe el total" if rollable else "No hay")
        self.faces.setEnabled(rollable)
        self.roll.setEnabled(rollable)
        self.total.show_value(str(most))
        terms = "; ".join(f"{label}: {value}" for label, value in most.lines())
        self.sum.setText(f"{terms}. En total, {most} PG.")

    def _enter_faces(self, typed: str) -> None:
        self.subject.apply("Cambiar los dados de golpe", hit_dice.enter_faces, typed, self._kept)

    def _roll(self) -> None:
        self.change("Tirar los dados de golpe", hit_dice.roll_again, self.subject.dice, self._kept)

    def _enter_total(self, typed: str) -> None:
        self.subject.apply(
            "Cambiar los PG máximos", health.set_paper_total, read_integer(typed, "PG máximos")
        )
