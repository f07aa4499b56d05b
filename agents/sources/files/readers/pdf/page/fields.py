"""What was filled in on a page: form fields, and text typed on top of it."""

from collections.abc import Iterator

from agents.sources.files.readers.pdf.page.pdfium import Handle, raw, string
from agents.sources.files.readers.pdf.shapes import Box, Span, usual_size

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOSEN = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


def filled_in(page: Handle, turn: int, labels: list[Span]) -> list[Span]:
    """A span for each value, on the line of the nearest label beside it."""
    spans = []
    for value, upright in _values(page):
        box = upright.turned(turn)
        beside = [it for it in labels if box.bottom - 2 <= it.y <= box.top - it.size / 3]
        if beside:
            label = min(beside, key=lambda it: max(it.left - box.right, box.left - it.right) - it.y)
            y, size, order = label.y, label.size, label.order
        else:
            size = usual_size(labels)
            y, order = max(box.top - size, box.bottom), 0
        right = min(box.right, box.left + len(value) * size / 2)
        spans.append(Span(value, box.left, right, y, size, order, order, True, value[0].isdigit()))
    return spans


def _values(page: Handle) -> Iterator[tuple[str, Box]]:
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, at = raw.FPDFPage_GetAnnot(page, number), raw.FS_RECTF()
        if value := _value(page.pdf.formenv, annotation):
            raw.FPDFAnnot_GetRect(annotation, at)
            (left, right), (bottom, top) = sorted((at.left, at.right)), sorted((at.bottom, at.top))
            if right > left:
                yield value, Box(left, bottom, right, top)
        raw.FPDFPage_CloseAnnot(annotation)


def _value(form: Handle, annotation: Handle) -> str:
    subtype = raw.FPDFAnnot_GetSubtype(annotation)
    if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        return ""
    if subtype == raw.FPDF_ANNOT_FREETEXT:
        return string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if subtype != raw.FPDF_ANNOT_WIDGET:
        return ""
    if not form:  # Merging files often keeps the fields and loses the list of them.
        state = string(raw.FPDFAnnot_GetStringValue, annotation, b"AS")
        value = string(raw.FPDFAnnot_GetStringValue, annotation, b"V")
        return _tick(state != "Off") if state else value
    kind = raw.FPDFAnnot_GetFormFieldType(form, annotation)
    if kind in _TICKED:
        return _tick(raw.FPDFAnnot_IsChecked(form, annotation))
    if kind in _CHOSEN and (chosen := _chosen(form, annotation)):
        return chosen
    secret = raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    if secret and kind == raw.FPDF_FORMFIELD_TEXTFIELD:
        return ""
    return string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)


def _tick(ticked: bool) -> str:
    return "☒" if ticked else "☐"


def _chosen(form: Handle, annotation: Handle) -> str:
    """The chosen options as they are shown, since the stored value may be a code."""
    return ", ".join(
        string(raw.FPDFAnnot_GetOptionLabel, form, annotation, option)
        for option in range(raw.FPDFAnnot_GetOptionCount(form, annotation))
        if raw.FPDFAnnot_IsOptionSelected(form, annotation, option)
    )
