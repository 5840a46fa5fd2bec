#pragma once

typedef float real;

typedef struct {
  real rate;
  int4 size; // powers of two
} Grid;

int place(int4 p, Grid grid) {
  p &= grid.size - 1;
  return (p.z * grid.size.y + p.y) * grid.size.x + p.x;
}
