/** Makes the reference pages of the manual from the product, and checks the links of all pages. */
@NullMarked
package dev.forewarn.standalone.manual;

import org.jspecify.annotations.NullMarked;
