/** Runs in the browser: the menus, the curves' legends and the search among mistakes. */
export const script = `
function follow(selector, event, update) {
  for (const control of document.querySelectorAll(selector)) {
    control.addEventListener(event, () => update(control));
    update(control);
  }
}
follow('.switcher > .menu > select', 'change', (menu) => {
  const panels = menu.closest('.switcher').querySelectorAll(':scope > .panel');
  panels.forEach((panel, index) => (panel.hidden = index !== menu.selectedIndex));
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
