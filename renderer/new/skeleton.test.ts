import { expect, test } from 'vitest';
import { readRuleBase } from '../../shared/language/read';
import { createDefaultForm, validateForm, titleToFileName, printSkeleton } from './skeleton';

const createForm = (role, overrides) => ({ ...createDefaultForm(role, []), ...overrides });

test('the printed skeleton parses back to the form values, including names that need quoting', () => {
  const forms = [
    createForm('output', { name: 'if', scale: 'nominal', terms: 'Wait; Go "now",' }),
    createForm('input', { name: ' Soil moisture ', min: -10, max: 30, unit: '%' }),
  ];
  const ruleBase = readRuleBase(printSkeleton('<b>Frost</b> # 1', forms)).base;
  expect(ruleBase.title).toBe('<b>Frost</b> # 1');
  const [input, output] = ruleBase.variables;
  expect(input).toMatchObject({ name: 'Soil moisture', role: 'input', min: -10, max: 30, unit: '%' });
  expect(input.terms.map(({ shape }) => shape.parameters)).toEqual([
    [-10, -10, 10],
    [-10, 10, 30],
    [10, 30, 30],
  ]);
  expect([output.name, ...output.terms.map(({ name }) => name)]).toEqual(['if', 'Wait', 'Go "now"']);
});

test.each([
  [{ name: ' ' }, 'name'],
  [{ name: 'HEAT' }, 'name'],
  [{ min: 5, max: 5 }, 'range'],
  [{ max: undefined }, 'range'],
  [{ terms: 'Low Medium High' }, 'terms'],
  [{ terms: 'Low, low' }, 'terms'],
  [{ scale: 'ordered', max: undefined }, undefined],
])('%j has a validation error in %s', (overrides, field) => {
  const forms = [createForm('input', { name: 'Heat' }), createForm('output', overrides)];
  expect(forms.map((form) => validateForm(form, forms)?.field)).toEqual([undefined, field]);
});

test('a new form gets an unused name', () => {
  expect(createDefaultForm('input', [createForm('input', { name: 'input2' })]).name).toBe('Input3');
});

test('a title is converted to a portable file name', () => {
  expect(['Frost: yes/no?', ''].map(titleToFileName)).toEqual(['Frost yes no.frb', 'Untitled.frb']);
});
