function mask = coloured(rgb, colour)
    % COLOURED  Which pixels of RGB are near COLOUR.
    mask = all(abs(double(rgb) - reshape(colour, 1, 1, 3)) < 60, 3);
end
