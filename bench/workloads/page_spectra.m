function totals = page_spectra(a, b)
    % PAGE_SPECTRA  A function with a product, an FFT and a sum, on each pair of pages.
    totals = pagefun(@(x, y) sum(abs(fft(x * y)), 2), a, b);
end
