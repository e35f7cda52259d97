/** Runs in the browser: the menus, the curves' legends and the search among mistakes. */
export const script = `
function follow(selector, event, update) {
  for (const control of document.querySelectorAll(selector)) {
    control.addEventListener(event, () => update(control));
    update(control);
  }
}
// On a narrow screen, a table whose first columns are empty opens where its measured figures start.
function showMeasured(part) {
  for (const box of part.querySelectorAll('.scroll')) {
    const cell = box.querySelector('tbody tr:not(.quoted) td:not(.label):not(:empty)');
    if (cell && cell.offsetLeft > 0.6 * box.clientWidth)
      box.scrollLeft = cell.offsetLeft - cell.parentNode.firstChild.offsetWidth;
  }
}
showMeasured(document);
follow('.switcher > .menu > select', 'change', (menu) => {
  const panels = menu.closest('.switcher').querySelectorAll(':scope > .panel');
  panels.forEach((panel, index) => (panel.hidden = index !== menu.selectedIndex));
  showMeasured(panels[menu.selectedIndex]);
});
follow('.legend input', 'change', (box) => {
  for (const curve of box.closest('.curves').querySelectorAll('.' + box.value))
    curve.style.display = box.checked ? '' : 'none';
});
follow('.errors input', 'input', (field) => {
  const wanted = field.value.trim().toLowerCase();
  for (const mistake of field.closest('.errors').querySelectorAll('article'))
    mistake.hidden = !mistake.textContent.toLowerCase().includes(wanted);
});
`;
