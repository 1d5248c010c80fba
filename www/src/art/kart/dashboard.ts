// The race's HUD at 160 wide, where the built-in font is too large.
import { type Font, fontFromGrid } from 'retroraster';
import { GOLD } from '../colors';
import { Painter } from '../painter';

const CHARACTERS = '0123456789./';
const GLYPHS = [
  '###  #  ### ### # # ### ### ### ### ###       # ',
  '# # ##    #   # # # #   #     # # # # #       # ',
  '# #  #  ###  ## ### ### ###   # ### ###      #  ',
  '# #  #  #     #   #   # # #   # # #   #     #   ',
  '### ### ### ###   # ### ###   # ### ### #   #   ',
];

/** Figures of 3 by 5 pixels. */
export function tinyFont(): Font {
  const image = new Painter(GLYPHS[0].length, 5).stamp(0, 0, GLYPHS, { '#': 0xffffff }).bitmap();
  const font = fontFromGrid(image, { width: 4, height: 5, characters: CHARACTERS });
  font.glyphs['.'] = { ...font.glyphs['.'], advance: 2 } as Font['glyphs'][string];
  return font;
}

const icon = (rows: string) =>
  new Painter(5, 5).stamp(0, 0, rows.split(' '), { w: 0xfffbea, g: 0x8472ad, y: GOLD[3], o: GOLD[1] }).bitmap();

/** 5 by 5 each. */
export const drawIcons = () => ({
  flag: icon('wgwgw wwgwg wgwgw w.... w....'),
  coin: icon('.yyy. yyoyy yyoyy yyoyy .yyy.'),
});
