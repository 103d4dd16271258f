// The hosts' own functions that cannot take a gpuArray as they are, for both front ends.
#pragma once

#include <string_view>

namespace gpulab::hosts {

// A name in these lists has no effect once the function table or m/methods has it.

// Built-in functions that compute on arrays: these take the counted fallback.
constexpr std::string_view built_in_fallbacks =
    "amd balance bitpack bitunpack blkmm ccolamd chol2inv choldelete "
    "cholinsert cholinv cholshift cholupdate colamd colloc csymamd daspk dasrt dassl dawson dmperm ellipj "
    "erfi etree givens gsvd hess "
    "lsode luupdate matrix_type mgorth nth_element ordqz ordschur qrdelete qrinsert qrshift "
    "qrupdate quad quadcc qz rande repelems resize roundb rsf2csf schur sprank sylvester "
    "symamd symbfact symrcm tsearch";

// Functions written in the language that test their values at every turn of a loop, and so would keep waiting
// for the device: these take the counted fallback too. The others run on the device as they are.
constexpr std::string_view iterating_fallbacks = "betaincinv cosint factor gammaincinv isprime primes sinint";

// These ask for class(x), which a classdef cannot answer as they expect.
constexpr std::string_view class_asking_fallbacks =
    "accumdim cmpermute cmunique gray2ind ind2gray isdefinite polyvalm rgb2ind";

// Functions whose work is on the host, such as printing and drawing. Their arguments are gathered, and that
// is no fallback.
constexpr std::string_view host_consumers =
    "area assert audiowrite axis bar barh base64_encode caxis cell cell2struct char contour contour3 "
    "contourf csvwrite dec2bin dec2hex dlmwrite error errorbar fill fprintf fwrite image imagesc imshow "
    "imwrite "
    "int2str isosurface jsonencode line loglog mat2str mesh num2hex num2str patch pause pcolor plot plot3 "
    "polar printf quiver quiver3 rats scatter scatter3 semilogx semilogy set slice sound soundsc sprintf "
    "stairs stem strfind strrep strvcat surf surface text title waitbar warning xlim ylim zlim";

// The same two kinds among the functions that MATLAB has and Octave lacks.
constexpr std::string_view matlab_fallbacks =
    "fillmissing isoutlier ldl logm lsqminnorm movmad movprod rmmissing smoothdata uniquetol";
constexpr std::string_view matlab_consumers = "clim histogram string writematrix xline yline";

// The method files that look only at their argument's class.
constexpr std::string_view class_queries = "flintmax intmax intmin realmax realmin";

// Functions that need no method, since they ask the value type itself.
constexpr std::string_view answered_by_the_type =
    "class columns isa iscolumn isempty isfloat isinteger islogical ismatrix isnumeric "
    "isrow isscalar issparse issquare isvector length ndims numel rows size size_equal sizeof";

}  // namespace gpulab::hosts
