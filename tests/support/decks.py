"""What can be wrong with a slide that is on the screen."""

SCREEN = {"width": 1024, "height": 768}
FAULTS = """place => {
  Reveal.slide(place, 0, 99);
  const slide = Reveal.getCurrentSlide(), faults = new Set();
  const all = selector => [...slide.querySelectorAll(selector)];
  const size = element => parseFloat(getComputedStyle(element).fontSize);
  const room = (slide.querySelector('.body') ?? slide).getBoundingClientRect();
  const screen = slide.getBoundingClientRect();

  const blocks = 'h1, .keys, .body > *, .fitted > *, .body mjx-math, .explorable';
  for (const block of all(blocks)) {
    const box = block.getBoundingClientRect();
    const sides = block.closest('.is-explorable') ? screen : room;
    const down = Math.max(room.top - box.top, box.bottom - room.bottom);
    const across = Math.max(sides.left - box.left, box.right - sides.right);
    if (down > 2) faults.add('it is too tall');
    if (across > 2) faults.add('it is too wide');
  }

  const shrunken = (what, pixels, least) =>
    pixels < least && faults.add(`${what} has shrunk to ${pixels.toFixed(1)} px, under ${least}`);
  for (const each of all('.fitted pre')) shrunken('code', size(each), 18);
  for (const each of all('.fitted table')) shrunken('a table', size(each), 22);
  for (const each of all('.fitted.math')) shrunken('a formula', size(each), 22);
  for (const each of all('.explorable')) {
    const scale = each.getBoundingClientRect().width / each.offsetWidth;
    if (each.hidden) faults.add('the explorable did not start');
    else shrunken("the explorable's text", size(each) * scale, 14);
  }
  for (const image of all('.is-figure img')) {
    const scale = Math.min(image.width / image.naturalWidth, image.height / image.naturalHeight);
    if (!image.naturalWidth) faults.add('the figure did not load');
    else shrunken("the figure's lettering", (10 * 96 / 72) * scale, 16);
  }

  for (const formula of all('.math')) {
    const isFaulty = formula.querySelector('mjx-merror, [mathcolor=red]');
    if (isFaulty || !formula.querySelector('mjx-math')) faults.add('a formula is not rendered');
  }
  if (/[$]|\\\\[a-z(]|<</.test(slide.innerText)) faults.add('it shows raw TeX');
  return [...faults];
}"""


def visit_slides(page):
    """Shows each slide with all its steps, and yields its number and its faults."""
    for place in range(page.evaluate("Reveal.getTotalSlides()")):
        yield place + 1, page.evaluate(FAULTS, place)
